(* The integrals of cos^n x and x^2 cos^n x from 0 to pi/2, which give Wallis's bounds and the Basel sum. *)
From Coq Require Import Reals Lra Lia Psatz.
From Coquelicot Require Import Coquelicot.
Open Scope R_scope.

Definition moment (j n : nat) : R := RInt (fun x => x ^ j * cos x ^ n) 0 (PI / 2).
Notation I := (moment 0).
Notation J := (moment 2).

Ltac smooth := intros; apply (@ex_derive_continuous R_AbsRing R_NormedModule); auto_derive; auto.

Lemma has_moment c j n : is_RInt (fun x => c * (x ^ j * cos x ^ n)) 0 (PI / 2) (c * moment j n).
Proof.
  apply (is_RInt_scal (fun x => x ^ j * cos x ^ n)), (@RInt_correct R_CompleteNormedModule), ex_RInt_continuous. smooth.
Qed.

(* A combination of three moments, by an antiderivative. *)
Lemma by_antiderivative g a b c i j k l m n :
  (forall x, is_derive g x (a * (x ^ i * cos x ^ l) + b * (x ^ j * cos x ^ m) + c * (x ^ k * cos x ^ n))) ->
  a * moment i l + b * moment j m + c * moment k n = g (PI / 2) - g 0.
Proof.
  intro H. generalize (is_RInt_plus _ _ _ _ _ _ (is_RInt_plus _ _ _ _ _ _ (has_moment a i l) (has_moment b j m)) (has_moment c k n)).
  intros E%(@is_RInt_unique R_CompleteNormedModule). etransitivity; [symmetry; exact E|].
  apply (@is_RInt_unique R_CompleteNormedModule), (is_RInt_derive g); auto. unfold plus; simpl. smooth.
Qed.

Ltac derive n := let x := fresh "x" in let Square := fresh "Square" in intro x; auto_derive; auto;
  try change (match n with O => 1 | S _ => INR n + 1 end) with (INR (S n)); rewrite ?S_INR; simpl;
  generalize (sin2 x); unfold Rsqr; intro Square.

Lemma I_zero : I 0 = PI / 2.
Proof. generalize (by_antiderivative (fun x => x) 1 0 0 0 0 0 0 0 0); intro H. lapply H; [lra|]. derive O. lra. Qed.

Lemma I_one : I 1 = 1.
Proof.
  generalize (by_antiderivative sin 1 0 0 0 0 0 1 0 0). rewrite sin_PI2, sin_0. intro H. lapply H; [lra|]. derive O. lra.
Qed.

Lemma J_zero : J 0 = PI ^ 3 / 24.
Proof.
  generalize (by_antiderivative (fun x => x ^ 3 / 3) 1 0 0 2 0 0 0 0 0); intro H. lapply H; [lra|]. derive O. lra.
Qed.

Lemma I_step n : (INR n + 2) * I (S (S n)) = (INR n + 1) * I n.
Proof.
  generalize (by_antiderivative (fun x => cos x ^ S n * sin x) (INR n + 2) (- INR n - 1) 0 0 0 0 (S (S n)) n 0).
  rewrite cos_PI2, sin_0, pow_i by lia. intro H. lapply H; [lra|]. derive n. ring [Square].
Qed.

Lemma J_step n : 2 * I (S (S n)) = (INR n + 2) * ((INR n + 1) * J n - (INR n + 2) * J (S (S n))).
Proof.
  generalize (by_antiderivative (fun x => (2 * x * cos x + (INR n + 2) * x ^ 2 * sin x) * cos x ^ S n)
    2 ((INR n + 2) ^ 2) (- (INR n + 2) * (INR n + 1)) 0 2 2 (S (S n)) (S (S n)) n).
  rewrite cos_PI2, sin_0, (pow_i (S n)) by lia. intro H. lapply H; [lra|]. derive n. ring [Square].
Qed.

Lemma moments_le a b c i j k l m n :
  (forall x, 0 < x < PI / 2 -> 0 < cos x -> a * (x ^ i * cos x ^ l) <= b * (x ^ j * cos x ^ m) + c * (x ^ k * cos x ^ n)) ->
  a * moment i l <= b * moment j m + c * moment k n.
Proof.
  intro H. generalize PI_RGT_0; intro.
  eapply (is_RInt_le _ _ 0 (PI / 2)); [lra | apply has_moment | apply (is_RInt_plus _ _ _ _ _ _ (has_moment b j m) (has_moment c k n))|].
  intros x X. apply H, cos_gt_0; lra.
Qed.

Lemma moment_nonneg j n : 0 <= moment j n.
Proof.
  lapply (moments_le 0 1 0 0 j 0 0 n 0); [lra|]. intros x [X _] C. generalize (pow_lt x j X) (pow_lt _ n C); nra.
Qed.

Lemma I_falls n : I (S n) <= I n.
Proof.
  lapply (moments_le 1 1 0 0 0 0 (S n) n 0); [lra|]. intros x _ C. generalize (pow_lt _ n C) (COS_bound x); simpl; nra.
Qed.

Lemma I_product n : (INR n + 1) * I (S n) * I n = PI / 2.
Proof.
  induction n; [rewrite I_zero, I_one; simpl; lra|]. rewrite S_INR, <- IHn.
  generalize (f_equal (Rmult (I (S n))) (I_step n)); lra.
Qed.

Lemma I_positive n : 0 < I n.
Proof. generalize (I_product n) PI_RGT_0. destruct (moment_nonneg 0 n) as [| <-]; lra. Qed.

Lemma wallis_bounds n : INR n * I n ^ 2 <= PI / 2 <= (INR n + 1) * I n ^ 2.
Proof.
  split.
  - destruct n; [generalize PI_RGT_0; simpl; lra|]. rewrite S_INR, <- (I_product n).
    assert (0 <= (INR n + 1) * I (S n)) by (generalize (pos_INR n) (I_positive (S n)); nra). generalize (I_falls n); nra.
  - rewrite <- (I_product n).
    assert (0 <= (INR n + 1) * I n) by (generalize (pos_INR n) (I_positive n); nra). generalize (I_falls n); nra.
Qed.

Lemma I_even n : ln (I (2 * n)) = ln (PI / 2) + ln (INR (fact (2 * n))) - 2 * ln (INR (fact n)) - 2 * INR n * ln 2.
Proof.
  induction n; [simpl; rewrite I_zero, ln_1; lra|]. replace (2 * S n)%nat with (S (S (2 * n))) by lia.
  generalize (f_equal ln (I_step (2 * n))) (pos_INR n). 
  rewrite (fact_simpl (S _)), (fact_simpl (2 * n)), (fact_simpl n), !(mult_INR _ (_ * fact _)), !(mult_INR _ (fact _)).
  rewrite !(S_INR (S _)), !(S_INR (2 * n)), (S_INR n), (mult_INR 2). change (INR 2) with 2. intros E N. revert E.
  replace (2 * INR n + 1 + 1) with (2 * (INR n + 1)) by lra. replace (2 * INR n + 2) with (2 * (INR n + 1)) by lra.
  generalize (INR_fact_lt_0 n) (INR_fact_lt_0 (2 * n)); intros ? ?. rewrite !ln_mult; try apply I_positive; nra.
Qed.

(* As x <= tan x. *)
Lemma J_small n : (INR n + 1) * J (S (S n)) <= I (S (S n)).
Proof.
  lapply (moments_le 1 1 (-1) 2 0 0 (S (S n)) n (S (S n))); [generalize (I_step n) (pos_INR n); nra|].
  intros x X C. assert (T : x * cos x <= sin x).
  { destruct (MVT_cor2 (fun t => sin t - t * cos t) (fun t => t * sin t) 0 x) as (t & E & ?); [lra | |].
    - intros. apply is_derive_Reals. auto_derive; auto; lra.
    - assert (0 < t * sin t) by (apply Rmult_lt_0_compat, sin_gt_0; lra). rewrite sin_0 in E. nra. }
  assert ((x * cos x) ^ 2 <= sin x ^ 2) as S by (apply pow_incr; nra).
  generalize (sin2 x) (pow_lt _ n C). unfold Rsqr. simpl in *. nra.
Qed.

Lemma basel_partial n : sum_n (fun k => 1 / INR (S k) ^ 2) n = PI ^ 2 / 6 - 2 * (J (2 * S n) / I (2 * S n)) :> R.
Proof.
  assert (Step : forall k, 1 / INR (S k) ^ 2 = 2 * (J (2 * k) / I (2 * k)) - 2 * (J (2 * S k) / I (2 * S k))).
  { intro k. replace (2 * S k)%nat with (S (S (2 * k))) by lia.
    generalize (I_step (2 * k)) (J_step (2 * k)) (I_positive (S (S (2 * k)))) (pos_INR k).
    rewrite S_INR, mult_INR. change (INR 2) with 2. set (i := I (S _)); set (j := J (S _)); set (m := INR k). intros A B P M.
    replace (I (2 * k)) with ((2 * m + 2) * i / (2 * m + 1)) by (rewrite A; field; lra).
    replace (J (2 * k)) with ((2 * i / (2 * m + 2) + (2 * m + 2) * j) / (2 * m + 1)) by (rewrite B; field; lra).
    field; lra. }
  induction n.
  - rewrite sum_O, Step. change (2 * 0)%nat with O. rewrite I_zero, J_zero. f_equal. field. apply PI_neq0.
  - rewrite sum_Sn, IHn, Step. change plus with Rplus. lra.
Qed.
