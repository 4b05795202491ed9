(* The facts of power_series.facts. *)
From Coq Require Import Reals Lra Lia.
From Coquelicot Require Import Coquelicot.
From Symlt Require Import DefNumbers DefCounting DefSeries Tools Integers Counting.
Open Scope R_scope.

Lemma from_naturals f l : is_series (fun n => f (INR n)) l -> summable f 0 /\ series f 0 = l.
Proof.
  intros H. assert (S : is_series (fun n => f (ceiling 0 + INR n)) l).
  { eapply is_series_ext; [|exact H]. intros n. now rewrite ceiling_whole, Rplus_0_l by apply integer_IZR. }
  split; [now exists l | now apply is_series_unique].
Qed.

Lemma exp_naturals x : is_series (fun n => x ^ n / INR (fact n)) (exp x).
Proof. refine (is_series_ext _ _ _ _ (proj1 (is_pseries_R _ _ _) (is_exp_Reals x))). intros n. apply Rmult_comm. Qed.

Lemma exp_power_series (x : R) :
  summable (fun k => x ** k / factorial k) 0 /\ series (fun k => x ** k / factorial k) 0 = exp x.
Proof.
  apply from_naturals. eapply is_series_ext; [|apply exp_naturals].
  intros n. now rewrite power_INR, factorial_INR.
Qed.

Lemma even_part x n : sum_f_R0 (fun k => x ^ (2 * k) / INR (fact (2 * k))) n =
  (sum_f_R0 (fun k => x ^ k / INR (fact k)) (2 * n) + sum_f_R0 (fun k => (- x) ^ k / INR (fact k)) (2 * n)) / 2.
Proof.
  induction n as [|n IH]; [simpl; lra|].
  assert (Even : (- x) ^ (2 * n) = x ^ (2 * n)) by (rewrite !pow_mult; f_equal; ring).
  rewrite tech5, IH. replace (2 * S n)%nat with (S (S (2 * n))) by lia.
  rewrite !tech5, <- !tech_pow_Rmult, Even. unfold Rdiv. lra.
Qed.

Lemma cosh_power_series (x : R) : summable (fun k => x ** (2 * k) / factorial (2 * k)) 0
  /\ series (fun k => x ** (2 * k) / factorial (2 * k)) 0 = cosh x.
Proof.
  apply from_naturals, is_series_ext with (fun k => x ^ (2 * k) / INR (fact (2 * k))).
  { intros n. replace (2 * INR n) with (INR (2 * n)) by (rewrite mult_INR; simpl; lra).
    now rewrite power_INR, factorial_INR. }
  apply is_series_Reals. intros e He.
  destruct (proj1 (is_series_Reals _ _) (exp_naturals x) e He) as [M Up].
  destruct (proj1 (is_series_Reals _ _) (exp_naturals (- x)) e He) as [N Down].
  exists (M + N)%nat. intros n Hn. rewrite even_part. unfold cosh, R_dist in *.
  destruct (Rabs_def2 _ _ (Up (2 * n)%nat ltac:(lia))), (Rabs_def2 _ _ (Down (2 * n)%nat ltac:(lia))).
  apply Rabs_def1; lra.
Qed.

Lemma at_indices (A : R -> Prop) a : (forall k, integer k -> a <= k -> A k) -> forall n, A (ceiling a + INR n).
Proof.
  intros H n. apply H; [apply integer_add; [apply integer_ceiling | apply integer_INR]|].
  pose proof (le_ceiling a). pose proof (pos_INR n). lra.
Qed.

Lemma terms_alike (a : R) (f g : R -> R) : summable f a -> (forall k, integer k -> a <= k -> f k = g k) ->
  summable g a /\ series f a = series g a.
Proof.
  intros S H. pose proof (at_indices _ a H) as Same.
  split; [exact (ex_series_ext _ _ Same S) | exact (Series_ext _ _ Same)].
Qed.

Lemma terms_below (a : R) (f g : R -> R) : summable f a -> summable g a ->
  (forall k, integer k -> a <= k -> f k <= g k) -> series f a <= series g a.
Proof.
  intros F%Series_correct%is_series_Reals G%Series_correct%is_series_Reals H.
  refine (Rle_cv_lim _ F G). intros n. apply sum_Rle. intros k _. exact (at_indices _ a H k).
Qed.
