(* The facts of rounding.facts. *)
From Coq Require Import Reals Lra.
From Symlt Require Import DefNumbers Integers.
Open Scope R_scope.

Lemma close_integers m n : integer m -> integer n -> m < n + 1 -> n < m + 1 -> m = n.
Proof.
  intros M N A B. destruct (Rtotal_order m n) as [L | [E | L]]; [| exact E |]; apply integer_gap in L; auto; lra.
Qed.

Lemma floor_unique (n x : R) : integer n -> n <= x -> x < n + 1 -> floor x = n.
Proof. intros. pose proof (floor_le x). pose proof (lt_floor x). apply close_integers; auto using integer_floor; lra. Qed.

Lemma ceiling_unique (n x : R) : integer n -> x <= n -> n < x + 1 -> ceiling x = n.
Proof.
  intros. pose proof (le_ceiling x). pose proof (ceiling_lt x). apply close_integers; auto using integer_ceiling; lra.
Qed.
