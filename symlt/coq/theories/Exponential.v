(* The facts of exponential.facts. *)
From Coq Require Import Reals Lra Lia Classical.
From Symlt Require Import DefNumbers Tools.
Open Scope R_scope.

Lemma exp_zero : exp 0 = 1.
Proof. apply exp_0. Qed.

Lemma exp_add (x y : R) : exp (x + y) = exp x * exp y.
Proof. apply exp_plus. Qed.

Lemma exp_neg (x : R) : exp (- x) = 1 / exp x.
Proof. rewrite exp_Ropp; lra. Qed.

Lemma exp_pos (x : R) : 0 < exp x.
Proof. apply exp_pos. Qed.

Lemma exp_le (x y : R) : x <= y -> exp x <= exp y.
Proof. intros [H%exp_increasing| ->]; lra. Qed.

Lemma exp_lt (x y : R) : x < y -> exp x < exp y.
Proof. apply exp_increasing. Qed.

Lemma exp_tangent (x : R) : 1 + x <= exp x.
Proof. apply exp_ineq1_le. Qed.

Lemma exp_tangent_strict (x : R) : x <> 0 -> 1 + x < exp x.
Proof. apply exp_ineq1. Qed.

Lemma exp_log (x : R) : 0 < x -> exp (ln x) = x.
Proof. apply exp_ln. Qed.

Lemma log_exp (x : R) : ln (exp x) = x.
Proof. apply ln_exp. Qed.

Lemma log_one : ln 1 = 0.
Proof. apply ln_1. Qed.

Lemma log_mul (x y : R) : 0 < x -> 0 < y -> ln (x * y) = ln x + ln y.
Proof. apply ln_mult. Qed.

Lemma log_inverse (x : R) : 0 < x -> ln (1 / x) = - ln x.
Proof. unfold Rdiv; rewrite Rmult_1_l; apply ln_Rinv. Qed.

Lemma log_le (x y : R) : 0 < x -> x <= y -> ln x <= ln y.
Proof. intros P [H| ->]; [left; now apply ln_increasing | lra]. Qed.

Lemma log_lt (x y : R) : 0 < x -> x < y -> ln x < ln y.
Proof. apply ln_increasing. Qed.

Lemma log_tangent (x : R) : 0 < x -> ln x <= x - 1.
Proof. intro H; generalize (exp_tangent (ln x)); rewrite exp_ln; lra. Qed.

Lemma log_tangent_below (x : R) : 0 < x -> 1 - 1 / x <= ln x.
Proof. intro H; generalize (exp_tangent (- ln x)); rewrite exp_neg, exp_ln; lra. Qed.

Lemma log_sqrt (x : R) : 0 < x -> ln (sqrt x) = ln x / 2.
Proof. intro H. rewrite <- (sqrt_sqrt x) at 2 by lra. rewrite ln_mult by (now apply sqrt_lt_R0). lra. Qed.

Lemma sqrt_exp (x : R) : sqrt (exp x) = exp (x / 2).
Proof. rewrite <- log_exp with (x := x) at 2. rewrite <- log_sqrt, exp_ln; auto using sqrt_lt_R0, exp_pos. Qed.

Lemma pow_exp (x y : R) : 0 < x -> x ** y = exp (y * ln x).
Proof. apply power_positive. Qed.

Lemma pow_pos (x y : R) : 0 < x -> 0 < x ** y.
Proof. intro; rewrite pow_exp; auto using exp_pos. Qed.

Lemma zero_pow_cases y : y = 0 /\ 0 ** y = 1 \/ y <> 0 /\ 0 ** y = 0.
Proof.
  destruct (classic (integer y)) as [[z ->]|N].
  - rewrite power_IZR. destruct z; [now left | right; split; [now apply not_0_IZR|] ..];
      simpl; rewrite pow_i, ?Rinv_0; lia || lra.
  - right; split; [intros ->; apply N, integer_IZR|]. unfold power. rewrite !ite_no; auto; lra.
Qed.

Lemma pow_nonneg (x y : R) : 0 <= x -> 0 <= x ** y.
Proof. intros [H| <-]; [left; now apply pow_pos | generalize (zero_pow_cases y); lra]. Qed.

Lemma pow_nonzero (n x : R) : x <> 0 -> integer n -> x ** n <> 0.
Proof. intros H [z ->]; rewrite power_IZR; now apply powerRZ_NOR. Qed.

Lemma zero_pow (y : R) : 0 < y -> 0 ** y = 0.
Proof. generalize (zero_pow_cases y); lra. Qed.

Lemma pow_half (x : R) : 0 <= x -> x ** (1 / 2) = sqrt x.
Proof.
  intros [H| <-]; [|rewrite zero_pow, sqrt_0; lra].
  rewrite pow_exp, <- Rpower_sqrt by easy. unfold Rpower; f_equal; lra.
Qed.

Lemma pow_neg (n x : R) : integer n -> x ** (- n) = 1 / x ** n.
Proof. intros [z ->]; rewrite <- opp_IZR, !power_IZR, powerRZ_neg'; lra. Qed.

Lemma pow_add_natural (m n x : R) : integer m -> integer n -> 0 <= m -> 0 <= n -> x ** (m + n) = x ** m * x ** n.
Proof.
  intros Im In Hm Hn. destruct (natural m Im Hm) as [a ->], (natural n In Hn) as [b ->].
  now rewrite <- plus_INR, !power_INR, pow_add.
Qed.

Lemma pow_add_integer (m n x : R) : x <> 0 -> integer m -> integer n -> x ** (m + n) = x ** m * x ** n.
Proof. intros H [a ->] [b ->]; rewrite <- plus_IZR, !power_IZR; now apply powerRZ_add. Qed.

Lemma pow_mul_base (n x y : R) : integer n -> (x * y) ** n = x ** n * y ** n.
Proof. intros [z ->]; rewrite !power_IZR; apply powerRZ_mult. Qed.

Lemma pow_pow (m n x : R) : integer m -> integer n -> (x ** m) ** n = x ** (m * n).
Proof.
  intros [a ->] [b ->]. rewrite <- mult_IZR, !power_IZR.
  destruct a, b; simpl; now rewrite ?pow1, ?Rinv_1, ?pow_inv, ?Rinv_inv, ?Pos2Nat.inj_mul, ?pow_mult.
Qed.

Lemma pow_le_base (x y z : R) : 0 <= z -> 0 <= x -> x <= y -> x ** z <= y ** z.
Proof.
  intros Hz [Hx| <-] Hy.
  - rewrite !pow_exp by lra. apply exp_le, Rmult_le_compat_l, log_le; auto.
  - destruct (zero_pow_cases z) as [[-> _]|[_ ->]]; [powers; lra | now apply pow_nonneg].
Qed.

Lemma abs_pow (n x : R) : integer n -> Rabs (x ** n) = Rabs x ** n.
Proof. intros [z ->]; rewrite !power_IZR; destruct z; simpl; now rewrite ?Rabs_R1, ?Rabs_inv, ?RPow_abs. Qed.

Lemma sinh_def (x : R) : sinh x = (exp x - exp (- x)) / 2.
Proof. reflexivity. Qed.

Lemma cosh_def (x : R) : cosh x = (exp x + exp (- x)) / 2.
Proof. reflexivity. Qed.

Lemma tanh_def (x : R) : tanh x = (exp (2 * x) - 1) / (exp (2 * x) + 1).
Proof.
  unfold tanh, sinh, cosh. replace (2 * x) with (x + x) by ring. rewrite exp_add, exp_neg.
  generalize (exp_pos x); intro; field; nra.
Qed.

Lemma exp_multiple (n x : R) : exp (n * x) = exp x ** n.
Proof. now rewrite pow_exp, ln_exp by apply exp_pos. Qed.

Lemma log_pow (x y : R) : 0 < x -> ln (x ** y) = y * ln x.
Proof. intro; now rewrite pow_exp, ln_exp. Qed.

Lemma pow_add_positive (x y z : R) : 0 <= x -> 0 < y -> 0 < z -> x ** (y + z) = x ** y * x ** z.
Proof. intros [H| <-] Y Z; [now rewrite !pow_exp, Rmult_plus_distr_r, exp_add | rewrite !zero_pow; lra]. Qed.

Lemma pow_inverse (n x : R) : integer n -> (1 / x) ** n = 1 / x ** n.
Proof. intros [z ->]; unfold Rdiv; rewrite !Rmult_1_l, !power_IZR; apply powerRZ_inv'. Qed.

Lemma le_of_logs (x y : R) : 0 < x -> 0 < y -> ln x <= ln y -> x <= y.
Proof. intros X Y H; rewrite <- (exp_ln x X), <- (exp_ln y Y); now apply exp_le. Qed.

Lemma lt_of_logs (x y : R) : 0 < x -> 0 < y -> ln x < ln y -> x < y.
Proof. apply ln_lt_inv. Qed.

Lemma log_injective (x y : R) : 0 < x -> 0 < y -> ln x = ln y -> x = y.
Proof. apply ln_inv. Qed.

Lemma le_of_exp (x : R) : 1 <= exp x -> 0 <= x.
Proof. intro; apply Rnot_lt_le; intros L%exp_lt; rewrite exp_0 in L; lra. Qed.

Lemma lt_of_exp (x : R) : 1 < exp x -> 0 < x.
Proof. rewrite <- exp_0; apply exp_lt_inv. Qed.
