(* The rule [literal]: whole numbers, factorials and binomial coefficients of numerals, by computing in Z. *)
From Coq Require Import Reals Lra Lia.
From Bignums Require Import BigZ.
From Symlt Require Import DefNumbers DefCounting Tools.
Open Scope R_scope.

(* (a + 1) (a + 2) ... (a + n) *)
Fixpoint rising_product (a : Z) (n : nat) : Z :=
  match n with O => 1 | S m => (a + 1) * rising_product (a + 1) m end%Z.

Lemma fact_rising n : forall a, INR (fact (a + n)) = INR (fact a) * IZR (rising_product (Z.of_nat a) n).
Proof.
  induction n as [|n IH]; intro a; cbn [rising_product]; [rewrite Nat.add_0_r; lra|].
  rewrite <- Nat.add_succ_comm, IH, fact_simpl, mult_INR, mult_IZR, (INR_IZR_INZ (S a)), Nat2Z.inj_succ.
  unfold Z.succ; ring.
Qed.

Lemma fact_product n : IZR (rising_product 0 n) = INR (fact n).
Proof. generalize (fact_rising n 0); simpl; lra. Qed.

(* The same in machine words. *)
Fixpoint fast_product (a : bigZ) (n : nat) : bigZ :=
  match n with O => 1 | S m => (a + 1) * fast_product (a + 1) m end%bigZ.

Lemma fast_rising n : forall a, BigZ.to_Z (fast_product a n) = rising_product (BigZ.to_Z a) n.
Proof. induction n as [|n IH]; intro; cbn [fast_product]; now rewrite ?BigZ.spec_mul, ?IH, ?BigZ.spec_add. Qed.

(* Whether j! m = (a + 1) ... (a + n). *)
Definition is_quotient (m : Z) (j : nat) (a : Z) (n : nat) : bool :=
  BigZ.eqb (fast_product 0 j * BigZ.of_Z m) (fast_product (BigZ.of_Z a) n).

Lemma quotient m j a n : is_quotient m j a n = true -> (rising_product 0 j * m = rising_product a n)%Z.
Proof. unfold is_quotient. rewrite BigZ.spec_eqb, BigZ.spec_mul, !fast_rising, !BigZ.spec_of_Z. apply Z.eqb_eq. Qed.

Lemma literal_factorial n m : is_quotient m 0 0 (Z.to_nat n) = true -> factorial (IZR n) = IZR m.
Proof. intros E%quotient. unfold factorial. now rewrite Int_part_IZR, <- fact_product, <- E, Z.mul_1_l. Qed.

Definition is_binomial (n k m : Z) : bool :=
  (if (0 <=? k) && (k <=? n) then is_quotient m (Z.to_nat k) (n - k) (Z.to_nat k) else m =? 0)%Z%bool.

Lemma literal_binomial n k m : is_binomial n k m = true -> binomial (IZR n) (IZR k) = IZR m.
Proof.
  unfold is_binomial, binomial. destruct andb eqn:B; [intros E%quotient | intros E%Z.eqb_eq].
  - rewrite ite_yes, <- minus_IZR by (split; apply IZR_le; lia). unfold factorial; rewrite !Int_part_IZR.
    replace (Z.to_nat n) with (Z.to_nat (n - k) + Z.to_nat k)%nat by lia.
    rewrite fact_rising, Z2Nat.id, <- E, mult_IZR, fact_product by lia.
    field; split; apply INR_fact_neq_0.
  - rewrite E. apply ite_no. intros [L%le_IZR U%le_IZR]; lia.
Qed.
