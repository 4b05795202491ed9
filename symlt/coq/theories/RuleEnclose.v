(* The rule [enclose]: plain interval arithmetic at a given precision, with no bisection and no Taylor models. *)
From Coq Require Import Reals Lra Lia.
From Interval Require Import Tactic.
From Symlt Require Import DefNumbers Tools Trigonometric.
Open Scope R_scope.

(* Interval knows sine and cosine only near 0, so a step says how many whole turns to add to their argument. *)
Definition turned_sin (turns x : R) := sin x.
Definition turned_cos (turns x : R) := cos x.

Lemma turn_sin z x : turned_sin (IZR z) x = sin (x + 2 * PI * IZR z).
Proof. symmetry; apply sin_period, integer_IZR. Qed.

Lemma turn_cos z x : turned_cos (IZR z) x = cos (x + 2 * PI * IZR z).
Proof. symmetry; apply cos_period, integer_IZR. Qed.

Lemma enclose_lt a b : 0 < b - a -> a < b.
Proof. lra. Qed.

Lemma enclose_le a b : 0 < b - a -> a <= b.
Proof. lra. Qed.

Lemma leading_bits z m e :
  ((0 <=? e) && (Z.shiftr z e =? m))%Z%bool = true -> IZR m * powerRZ 2 e <= IZR z <= (IZR m + 1) * powerRZ 2 e.
Proof.
  intros [E%Z.leb_le <-%Z.eqb_eq]%andb_prop. rewrite Z.shiftr_div_pow2 by exact E.
  replace (powerRZ 2 e) with (IZR (2 ^ e)) by now rewrite <- (Z2Nat.id e E), <- pow_powerRZ, pow_IZR.
  assert (P : (0 < 2 ^ e)%Z) by now apply Z.pow_pos_nonneg.
  generalize (Z.mul_div_le z _ P) (Z.mul_succ_div_gt z _ P). rewrite <- plus_IZR, <- !mult_IZR.
  split; apply IZR_le; lia.
Qed.

(* Interval is slow to read long numerals, so each becomes a variable between two roundings of it. *)
Ltac shorten bits :=
  repeat match goal with
  | |- context [IZR ?z] =>
      let e := eval vm_compute in (Z.log2 (Z.abs z) - Zpos bits)%Z in
      lazymatch eval vm_compute in (400 <? e)%Z with true => idtac end;
      let m := eval vm_compute in (Z.shiftr z e) in
      generalize (IZR z) (leading_bits z m e eq_refl); intros ? ?
  end.

Ltac enclose bits := rewrite ?turn_sin, ?turn_cos; powers; intros; shorten bits; interval with (i_prec bits).

(* For a step in which a lower bound exceeds its upper bound. *)
Ltac refute_bounds := intros; exfalso; lra.
