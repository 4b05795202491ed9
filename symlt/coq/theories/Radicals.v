(* The facts of radicals.facts. *)
From Coq Require Import Reals Lra.
From Symlt Require Import DefNumbers Tools Exponential.
Open Scope R_scope.

Lemma power_of_root (x y z : R) : 0 <= x -> 0 < y -> 0 < z -> (x ** y) ** z = x ** (y * z).
Proof.
  intros [X | <-] Y Z; [| now rewrite !zero_pow by nra].
  rewrite (power_positive (x ** y)), !(power_positive x), ln_exp by auto using pow_pos. f_equal; ring.
Qed.

Lemma le_of_powers (x y z : R) : 0 <= y -> 0 < z -> x ** z <= y ** z -> x <= y.
Proof.
  intros Y Z H. apply Rnot_lt_le; intro L. apply (Rle_not_lt _ _ H). destruct Y as [Y | <-].
  - rewrite !power_positive by lra. apply exp_increasing, Rmult_lt_compat_l, ln_increasing; lra.
  - rewrite zero_pow by lra. now apply pow_pos.
Qed.

Lemma lt_of_powers (x y z : R) : 0 <= y -> 0 < z -> x ** z < y ** z -> x < y.
Proof. intros Y Z H. apply Rnot_le_lt; intro L. apply (Rlt_not_le _ _ H), pow_le_base; lra. Qed.
