(* How to compute with the definitions of DefNumbers. The tactic [powers] turns x ** 3 into Coq's own x ^ 3. *)
From Coq Require Import Reals Lra Lia Classical.
From Symlt Require Import DefNumbers.
Open Scope R_scope.

Lemma ite_yes (P : Prop) x y : P -> ite P x y = x.
Proof. unfold ite; destruct ClassicalDedekindReals.sig_not_dec; tauto. Qed.

Lemma ite_no (P : Prop) x y : ~ P -> ite P x y = y.
Proof. unfold ite; destruct ClassicalDedekindReals.sig_not_dec; tauto. Qed.

Lemma ite_cases (P : Prop) x y : (P /\ ite P x y = x) \/ (~ P /\ ite P x y = y).
Proof. destruct (classic P); auto using ite_yes, ite_no. Qed.

Lemma integer_IZR z : integer (IZR z).
Proof. now exists z. Qed.

Lemma integer_INR n : integer (INR n).
Proof. rewrite INR_IZR_INZ; apply integer_IZR. Qed.

Lemma natural x : integer x -> 0 <= x -> exists n, x = INR n.
Proof. intros [z ->] H%le_IZR. exists (Z.to_nat z). now rewrite INR_IZR_INZ, Z2Nat.id. Qed.

Lemma Int_part_IZR z : Int_part (IZR z) = z.
Proof. unfold Int_part. rewrite <- (tech_up (IZR z) (z + 1)); rewrite ?plus_IZR; lia || lra. Qed.

Lemma floor_whole x : integer x -> floor x = x.
Proof. intros [z ->]. unfold floor. now rewrite Int_part_IZR. Qed.

Lemma ceiling_whole x : integer x -> ceiling x = x.
Proof. intros [z ->]. unfold ceiling, floor. now rewrite <- (opp_IZR z), Int_part_IZR, opp_IZR, Ropp_involutive. Qed.

Lemma power_IZR x z : x ** IZR z = powerRZ x z.
Proof. unfold power. now rewrite ite_yes, Int_part_IZR by apply integer_IZR. Qed.

Lemma power_INR x n : x ** INR n = x ^ n.
Proof. now rewrite INR_IZR_INZ, power_IZR, pow_powerRZ. Qed.

Lemma power_positive x y : 0 < x -> x ** y = exp (y * ln x).
Proof.
  intro H. destruct (classic (integer y)) as [[z ->]|N].
  - now rewrite power_IZR, powerRZ_Rpower.
  - unfold power. now rewrite ite_no, ite_yes.
Qed.

Lemma power_literal x z n : z = Z.of_nat n -> x ** IZR z = x ^ n.
Proof. intros ->. now rewrite power_IZR, pow_powerRZ. Qed.

Ltac powers :=
  repeat match goal with
  | |- context [?x ** IZR ?z] =>
      let n := eval compute in (Z.to_nat z) in rewrite (power_literal x z n eq_refl)
  end.
