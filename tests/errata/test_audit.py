from symlt.drafts.checking import oracle
from symlt.errata import audit
from symlt.errata.ledger import Erratum


def test_an_entry_is_searched_once_however_long_it_takes(monkeypatch, tmp_path):
    searched, decide = [], audit.decide
    monkeypatch.setattr(oracle, "BACKSTOP", 1e-6)
    monkeypatch.setattr(audit, "decide", lambda claim, **options: searched.append(claim) or decide(claim, **options))
    entry = Erratum("cosh", printed="cosh(s) <= exp(s^2/4)", corrected="cosh(s) <= exp(s^2/2)")
    assert audit.Auditor(tmp_path / "errata.toml", cached=False).audit(entry).status == "fixed"
    assert searched == list(audit.claims(entry))
