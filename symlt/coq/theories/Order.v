(* The facts of order.facts. *)
From Coq Require Import Reals Lra.
From Symlt Require Import DefNumbers Tools.
Open Scope R_scope.

Lemma one_over x : 1 / x = / x.
Proof. apply Rmult_1_l. Qed.

Lemma le_or_lt (x y : R) : x <= y \/ y < x.
Proof. lra. Qed.

Lemma le_cases (x y : R) : x <= y -> x < y \/ x = y.
Proof. lra. Qed.

Lemma ne_cases (x y : R) : x <> y -> x < y \/ y < x.
Proof. lra. Qed.

Lemma le_antisymmetric (x y : R) : x <= y -> y <= x -> x = y.
Proof. lra. Qed.

Lemma square_nonneg (x : R) : 0 <= x ** 2.
Proof. powers; nra. Qed.

Lemma square_pos (x : R) : x <> 0 -> 0 < x ** 2.
Proof. powers; nra. Qed.

Lemma mul_nonneg (x y : R) : 0 <= x -> 0 <= y -> 0 <= x * y.
Proof. nra. Qed.

Lemma mul_pos (x y : R) : 0 < x -> 0 < y -> 0 < x * y.
Proof. nra. Qed.

Lemma mul_nonzero (x y : R) : x <> 0 -> y <> 0 -> x * y <> 0.
Proof. now apply Rmult_integral_contrapositive_currified. Qed.

Lemma cancel_nonneg (x y : R) : 0 < x -> 0 <= x * y -> 0 <= y.
Proof. nra. Qed.

Lemma cancel_pos (x y : R) : 0 <= x -> 0 < x * y -> 0 < y.
Proof. nra. Qed.

Lemma cancel_zero (x y : R) : x <> 0 -> x * y = 0 -> y = 0.
Proof. intros N [H|H]%Rmult_integral; tauto. Qed.

Lemma inverse (x : R) : x <> 0 -> x * (1 / x) = 1.
Proof. now intro; field. Qed.

Lemma inverse_mul (x y : R) : 1 / (x * y) = 1 / x * (1 / y).
Proof. rewrite !one_over; apply Rinv_mult. Qed.

Lemma inverse_inverse (x : R) : 1 / (1 / x) = x.
Proof. rewrite !one_over; apply Rinv_inv. Qed.

Lemma inverse_pos (x : R) : 0 < x -> 0 < 1 / x.
Proof. rewrite one_over; apply Rinv_0_lt_compat. Qed.

Lemma inverse_nonneg (x : R) : 0 <= x -> 0 <= 1 / x.
Proof. intros [H| <-]; [left; now apply inverse_pos | rewrite one_over, Rinv_0; lra]. Qed.

Lemma inverse_nonzero (x : R) : x <> 0 -> 1 / x <> 0.
Proof. rewrite one_over; apply Rinv_neq_0_compat. Qed.

Lemma abs_of_nonneg (x : R) : 0 <= x -> Rabs x = x.
Proof. apply Rabs_pos_eq. Qed.

Lemma abs_of_nonpos (x : R) : x <= 0 -> Rabs x = - x.
Proof. apply Rabs_left1. Qed.

Lemma abs_nonneg (x : R) : 0 <= Rabs x.
Proof. apply Rabs_pos. Qed.

Lemma abs_mul (x y : R) : Rabs (x * y) = Rabs x * Rabs y.
Proof. apply Rabs_mult. Qed.

Lemma abs_square (x : R) : Rabs x ** 2 = x ** 2.
Proof. powers; apply pow2_abs. Qed.

Lemma le_abs (x : R) : x <= Rabs x.
Proof. apply Rle_abs. Qed.

Lemma neg_le_abs (x : R) : - x <= Rabs x.
Proof. rewrite <- Rabs_Ropp; apply Rle_abs. Qed.

Lemma min_left (x y : R) : x <= y -> Rmin x y = x.
Proof. apply Rmin_left. Qed.

Lemma min_right (x y : R) : y <= x -> Rmin x y = y.
Proof. apply Rmin_right. Qed.

Lemma max_left (x y : R) : y <= x -> Rmax x y = x.
Proof. apply Rmax_left. Qed.

Lemma max_right (x y : R) : x <= y -> Rmax x y = y.
Proof. apply Rmax_right. Qed.

Lemma min_le_left (x y : R) : Rmin x y <= x.
Proof. apply Rmin_l. Qed.

Lemma min_le_right (x y : R) : Rmin x y <= y.
Proof. apply Rmin_r. Qed.

Lemma left_le_max (x y : R) : x <= Rmax x y.
Proof. apply Rmax_l. Qed.

Lemma right_le_max (x y : R) : y <= Rmax x y.
Proof. apply Rmax_r. Qed.

Lemma sqrt_nonneg (x : R) : 0 <= sqrt x.
Proof. apply sqrt_pos. Qed.

Lemma sqrt_pos (x : R) : 0 < x -> 0 < sqrt x.
Proof. apply sqrt_lt_R0. Qed.

Lemma sqrt_square (x : R) : 0 <= x -> sqrt x ** 2 = x.
Proof. powers; apply pow2_sqrt. Qed.

Lemma sqrt_of_square (x : R) : sqrt (x ** 2) = Rabs x.
Proof. powers; rewrite <- Rsqr_pow2; apply sqrt_Rsqr_abs. Qed.

Lemma sqrt_mul (x y : R) : 0 <= x -> 0 <= y -> sqrt (x * y) = sqrt x * sqrt y.
Proof. apply sqrt_mult. Qed.

Lemma sqrt_inverse (x : R) : 0 < x -> sqrt (1 / x) = 1 / sqrt x.
Proof. rewrite !one_over; intro; apply sqrt_inv. Qed.

Lemma sqrt_le (x y : R) : x <= y -> sqrt x <= sqrt y.
Proof. apply sqrt_le_1_alt. Qed.

Lemma le_of_squares (x y : R) : 0 <= y -> x ** 2 <= y ** 2 -> x <= y.
Proof. powers; nra. Qed.

Lemma lt_of_squares (x y : R) : 0 <= y -> x ** 2 < y ** 2 -> x < y.
Proof. powers; nra. Qed.

Lemma not_le (x y : R) : ~ (x <= y) -> y < x.
Proof. lra. Qed.

Lemma not_lt (x y : R) : ~ (x < y) -> y <= x.
Proof. lra. Qed.

Lemma ne_of_pos (x : R) : 0 < x -> x <> 0.
Proof. lra. Qed.

Lemma mul_le_mul (u v x y : R) : x <= y -> u <= v -> 0 <= y -> 0 <= u -> x * u <= y * v.
Proof. nra. Qed.

Lemma mul_le_mul_other (u v x y : R) : x <= y -> u <= v -> 0 <= x -> 0 <= v -> x * u <= y * v.
Proof. nra. Qed.

Lemma div_le_div (u v x y : R) : x <= y -> v <= u -> 0 <= y -> 0 < v -> x / u <= y / v.
Proof. intros; apply mul_le_mul; auto using Rinv_le_contravar. left; apply Rinv_0_lt_compat; lra. Qed.

Lemma inverse_opposite (x y : R) : x + y = 0 -> 1 / x = - (1 / y).
Proof. intro; replace x with (- y) by lra; rewrite !one_over; apply Rinv_opp. Qed.

Lemma inverse_neg (x : R) : x < 0 -> 1 / x < 0.
Proof. rewrite one_over; apply Rinv_lt_0_compat. Qed.

Lemma abs_inverse (x : R) : Rabs (1 / x) = 1 / Rabs x.
Proof. rewrite !one_over; apply Rabs_inv. Qed.

Lemma min_le_min (u v x y : R) : x <= y -> u <= v -> Rmin x u <= Rmin y v.
Proof. unfold Rmin; repeat destruct Rle_dec; lra. Qed.

Lemma max_le_max (u v x y : R) : x <= y -> u <= v -> Rmax x u <= Rmax y v.
Proof. unfold Rmax; repeat destruct Rle_dec; lra. Qed.

Lemma sqrt_unique (x y : R) : 0 <= y -> y ** 2 = x -> sqrt x = y.
Proof. intros H <-; now rewrite sqrt_of_square, abs_of_nonneg. Qed.

Lemma le_between (a b c d x : R) : a <= x -> x <= b -> 0 <= c * a + d -> 0 <= c * b + d -> 0 <= c * x + d.
Proof. destruct (Rle_dec 0 c); nra. Qed.

Lemma lt_between (a b c d x : R) : a <= x -> x <= b -> 0 < c * a + d -> 0 < c * b + d -> 0 < c * x + d.
Proof. destruct (Rle_dec 0 c); nra. Qed.

Lemma inverse_root_square (x : R) : 0 < x -> (1 / sqrt x) ** 2 = 1 / x.
Proof. intro H. powers. rewrite <- (sqrt_sqrt x) at 2 by lra. field. now apply Rgt_not_eq, sqrt_lt_R0. Qed.
