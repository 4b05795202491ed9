(* The facts of trigonometric.facts. *)
From Coq Require Import Reals Lra Lia.
From Symlt Require Import DefNumbers Tools.
Open Scope R_scope.

Lemma sin_zero : sin 0 = 0.
Proof. apply sin_0. Qed.

Lemma cos_zero : cos 0 = 1.
Proof. apply cos_0. Qed.

Lemma sin_half_pi : sin (PI / 2) = 1.
Proof. apply sin_PI2. Qed.

Lemma cos_half_pi : cos (PI / 2) = 0.
Proof. apply cos_PI2. Qed.

Lemma sin_neg (x : R) : sin (- x) = - sin x.
Proof. apply sin_neg. Qed.

Lemma cos_neg (x : R) : cos (- x) = cos x.
Proof. apply cos_neg. Qed.

Lemma sin_add (x y : R) : sin (x + y) = sin x * cos y + cos x * sin y.
Proof. apply sin_plus. Qed.

Lemma cos_add (x y : R) : cos (x + y) = cos x * cos y - sin x * sin y.
Proof. apply cos_plus. Qed.

Lemma pythagoras (x : R) : sin x ** 2 + cos x ** 2 = 1.
Proof. powers; rewrite <- !Rsqr_pow2; apply sin2_cos2. Qed.

Lemma sin_bounds (x : R) : -1 <= sin x /\ sin x <= 1.
Proof. apply SIN_bound. Qed.

Lemma cos_bounds (x : R) : -1 <= cos x /\ cos x <= 1.
Proof. apply COS_bound. Qed.

Lemma sin_pos (x : R) : 0 < x -> x < PI -> 0 < sin x.
Proof. apply sin_gt_0. Qed.

Lemma sin_nonneg (x : R) : 0 <= x -> x <= PI -> 0 <= sin x.
Proof. apply sin_ge_0. Qed.

Lemma cos_pos (x : R) : - PI / 2 < x -> x < PI / 2 -> 0 < cos x.
Proof. intros; apply cos_gt_0; lra. Qed.

Lemma cos_nonneg (x : R) : - PI / 2 <= x -> x <= PI / 2 -> 0 <= cos x.
Proof. intros; apply cos_ge_0; lra. Qed.

Lemma whole_turns n : integer n -> sin (2 * PI * n) = 0 /\ cos (2 * PI * n) = 1.
Proof.
  intros [z ->]. rewrite Rmult_assoc, sin_2a, cos_2a_sin, sin_eq_0_1 by (exists z; ring). lra.
Qed.

Lemma sin_period (n x : R) : integer n -> sin (x + 2 * PI * n) = sin x.
Proof. rewrite sin_add; intros [-> ->]%whole_turns; ring. Qed.

Lemma cos_period (n x : R) : integer n -> cos (x + 2 * PI * n) = cos x.
Proof. rewrite cos_add; intros [-> ->]%whole_turns; ring. Qed.

Lemma tan_def (x : R) : tan x = sin x / cos x.
Proof. reflexivity. Qed.

Lemma atan_zero : atan 0 = 0.
Proof. apply atan_0. Qed.

Lemma atan_one : atan 1 = PI / 4.
Proof. apply atan_1. Qed.

Lemma atan_neg (x : R) : atan (- x) = - atan x.
Proof. apply atan_opp. Qed.

Lemma atan_bounds (x : R) : - PI / 2 < atan x /\ atan x < PI / 2.
Proof. apply atan_bound. Qed.

Lemma atan_le (x y : R) : x <= y -> atan x <= atan y.
Proof. intros [H%atan_increasing| ->]; lra. Qed.

Lemma sin_sixth_pi : sin (PI / 6) = 1 / 2.
Proof. apply sin_PI6. Qed.

Lemma cos_sixth_pi : cos (PI / 6) = sqrt 3 / 2.
Proof. apply cos_PI6. Qed.

Lemma sin_quarter_pi : sin (PI / 4) = sqrt 2 / 2.
Proof. rewrite sin_PI4; generalize (sqrt_sqrt 2) Rlt_sqrt2_0; intros; field_simplify_eq; lra. Qed.

Lemma cos_quarter_pi : cos (PI / 4) = sqrt 2 / 2.
Proof. rewrite <- sin_cos_PI4; apply sin_quarter_pi. Qed.

Lemma sin_negative (x : R) : - PI < x -> x < 0 -> sin x < 0.
Proof. apply sin_lt_0_var. Qed.

Lemma sin_nonpos (x : R) : - PI <= x -> x <= 0 -> sin x <= 0.
Proof. intros; generalize (sin_nonneg (- x)); rewrite sin_neg; lra. Qed.

Lemma cos_negative (x : R) : PI / 2 < x -> x < 3 * PI / 2 -> cos x < 0.
Proof. intros; apply cos_lt_0; lra. Qed.

Lemma cos_nonpos (x : R) : PI / 2 <= x -> x <= 3 * PI / 2 -> cos x <= 0.
Proof. intros; apply cos_le_0; lra. Qed.

Lemma sin_atan (x : R) : sin (atan x) = x / sqrt (1 + x ** 2).
Proof. powers; rewrite <- Rsqr_pow2; apply sin_atan. Qed.

Lemma cos_atan (x : R) : cos (atan x) = 1 / sqrt (1 + x ** 2).
Proof. powers; rewrite <- Rsqr_pow2; apply cos_atan. Qed.

Lemma sin_half_turns (n : R) : integer n -> sin (PI * n) = 0.
Proof. intros [z ->]; apply sin_eq_0_1; exists z; ring. Qed.

Lemma cos_half_turns (n : R) : integer n -> cos (PI * n) = (-1) ** n.
Proof.
  intros [z ->]; rewrite power_IZR.
  assert (step : forall k, cos (PI * IZR (k + 1)) = - cos (PI * IZR k) /\ powerRZ (-1) (k + 1) = - powerRZ (-1) k).
  { intros k; rewrite plus_IZR, Rmult_plus_distr_l, Rmult_1_r, neg_cos, powerRZ_add by lra; simpl; split; ring. }
  induction z using Z.peano_ind.
  - now rewrite Rmult_0_r, cos_0.
  - destruct (step z); unfold Z.succ; lra.
  - destruct (step (Z.pred z)) as [A B]; replace (Z.pred z + 1)%Z with z in * by lia; lra.
Qed.
