(* The facts of asymptotics.facts. *)
From Coq Require Import Reals Lra Lia Psatz.
From Coquelicot Require Import Coquelicot.
From Symlt Require Import DefNumbers DefSums DefCounting DefSeries DefDerivatives.
From Symlt Require Import Tools Integers Ranges Sums Counting Convergence Series Wallis.
Open Scope R_scope.

(* A comparison of two functions on the integers of a range, from that of their steps. *)
Lemma by_steps a b (u v : R -> R) : integer a -> integer b -> a <= b -> u a <= v a ->
  (forall k, integer k -> a <= k -> k + 1 <= b -> u (k + 1) - u k <= v (k + 1) - v k) -> u b <= v b.
Proof.
  intros Ia Ib L Base Step. apply (induction (fun k => k <= b -> u k <= v k) a b); auto; [|lra].
  intros k K ? IH ?. generalize (Step k K); lra.
Qed.

Ltac known := repeat split; auto; try (eexists; eassumption);
  repeat match goal with H : is_derive ?f ?t _ |- context [Derive (fun x => ?f x) ?t] =>
    rewrite (is_derive_unique (fun x : R => f x) t _ H) end.

Lemma sum_monotone a b c (f g h : R -> R) : integer a -> integer b -> a <= b ->
  (forall t, a <= t -> t <= b -> has_derivative g t (f t) /\ has_derivative f t (h t) /\ 0 <= c * h t) ->
  c * (g b - g a + f a) <= c * sum f a b /\ c * sum f a b <= c * (g b - g a + f b).
Proof.
  unfold has_derivative. intros Ia Ib L H.
  split; [apply (by_steps a b (fun b => c * (g b - g a + f a)) (fun b => c * sum f a b))
         |apply (by_steps a b (fun b => c * sum f a b) (fun b => c * (g b - g a + f b)))];
    auto; try (rewrite sum_single by auto; lra); intros k K ? ?; rewrite (sum_step a k (k + 1)) by (whole; lra).
  - lapply (rises (fun t => c * ((t - k) * f t - g t)) (fun t => (t - k) * (c * h t)) k (k + 1)); [|lra].
    intro R; lapply R; [lra|]. intros t T. destruct (H t) as (G & F & P); try lra. split; [auto_derive; known; lra | nra].
  - lapply (rises (fun t => c * ((k + 1 - t) * f t + g t)) (fun t => (k + 1 - t) * (c * h t)) k (k + 1)); [|lra].
    intro R; lapply R; [lra|]. intros t T. destruct (H t) as (G & F & P); try lra. split; [auto_derive; known; lra | nra].
Qed.

(* Integration by parts, against (t - k)(k + 1 - t)/2 and against (t - k - 1/2)^2/2. *)
Lemma sum_convex a b c (f g h : R -> R) : integer a -> integer b -> a <= b ->
  (forall t, a <= t -> t <= b -> has_derivative g t (f t) /\ has_derivative f t (h t)
     /\ exists u, has_derivative h t u /\ 0 <= c * u) ->
  c * (g b - g a + (f a + f b) / 2) <= c * sum f a b
  /\ c * sum f a b <= c * (g b - g a + (f a + f b) / 2 + (h b - h a) / 8).
Proof.
  unfold has_derivative. intros Ia Ib L H.
  assert (Parts : forall k s d, a <= k -> k + 1 <= b -> (forall t, k <= t <= k + 1 -> 0 <= s * ((t - k - / 2) ^ 2 / 2 - d)) ->
    0 <= s * c * ((/ 8 - d) * (h (k + 1) - h k) - (f k + f (k + 1)) / 2 + g (k + 1) - g k)).
  { intros k s d ? ? W.
    lapply (rises (fun t => s * c * (((t - k - / 2) ^ 2 / 2 - d) * h t - (t - k - / 2) * f t + g t))
      (fun t => s * ((t - k - / 2) ^ 2 / 2 - d) * (c * Derive h t)) k (k + 1)); [|lra].
    intro R; lapply R; [lra|]. intros t T. destruct (H t) as (G & F & u & U & P); try lra.
    rewrite (is_derive_unique h t u U). split; [auto_derive; known; lra | apply Rmult_le_pos; auto]. }
  split; [apply (by_steps a b (fun b => c * (g b - g a + (f a + f b) / 2)) (fun b => c * sum f a b))
         |apply (by_steps a b (fun b => c * sum f a b) (fun b => c * (g b - g a + (f a + f b) / 2 + (h b - h a) / 8)))];
    auto; try (rewrite sum_single by auto; lra); intros k K A B; rewrite (sum_step a k (k + 1)) by (whole; lra).
  - lapply (Parts k (-1) (/ 8) A B); [lra | intros; nra].
  - lapply (Parts k 1 0 A B); [lra | intros t _; generalize (pow2_ge_0 (t - k - / 2)); lra].
Qed.

Lemma log_factorial_step n : integer n -> 0 <= n -> ln (factorial (n + 1)) = ln (n + 1) + ln (factorial n).
Proof. intros. generalize (factorial_positive n); intro. rewrite factorial_step, ln_mult; auto; lra. Qed.

Lemma log_factorial_one : ln (factorial 1) = 0.
Proof. change 1 with (INR 1). rewrite factorial_INR. apply ln_1. Qed.

Lemma log_factorial_below n : integer n -> 1 <= n -> n * ln n - n + 1 <= ln (factorial n).
Proof.
  intros. apply (by_steps 1 n (fun n => n * ln n - n + 1) (fun n => ln (factorial n))); whole.
  - rewrite log_factorial_one, ln_1; lra.
  - intros k ? ? _. rewrite log_factorial_step by (auto; lra). destruct (log_gap k (k + 1)) as [_ G%Rle_div_r]; lra.
Qed.

Lemma artanh_bounds x : 0 <= x < 1 -> 2 * x + 2 * x ^ 3 / 3 + x ^ 5 / 5 <= ln (1 + x) - ln (1 - x)
  <= 2 * x + 2 * x ^ 3 / (3 * (1 - x ^ 2)) - x ^ 5 / 5.
Proof.
  intro X. split.
  - lapply (rises (fun t => ln (1 + t) - ln (1 - t) - 2 * t - 2 * t ^ 3 / 3 - t ^ 5 / 5)
      (fun t => t ^ 4 * ((1 + t ^ 2) / (1 - t ^ 2))) 0 x); [|lra].
    rewrite Rplus_0_r, (Rminus_0_r 1). intro R; lapply R; [lra|]. intros t T. split.
    + auto_derive; [lra|]. field; nra.
    + apply Rmult_le_pos; [apply pow_le | apply Rdiv_le_0_compat]; nra.
  - lapply (rises (fun t => 2 * t + 2 * t ^ 3 / (3 * (1 - t ^ 2)) - t ^ 5 / 5 - ln (1 + t) + ln (1 - t))
      (fun t => t ^ 4 * ((4 / 3 - (1 - t ^ 2) ^ 2) / (1 - t ^ 2) ^ 2)) 0 x); [|lra].
    rewrite Rplus_0_r, (Rminus_0_r 1). intro R; lapply R; [lra|]. intros t T. assert (0 < 1 - t ^ 2 <= 1) by nra. split.
    + auto_derive; [lra|]. field; lra.
    + apply Rmult_le_pos; [apply pow_le; lra|]. set (y := 1 - t ^ 2) in *. apply Rdiv_le_0_compat; nra.
Qed.

(* The error of Stirling's formula. *)
Definition excess n := ln (factorial n) - ((n + 1 / 2) * ln n - n + ln (2 * PI) / 2).

Lemma excess_step n : integer n -> 1 <= n ->
  1 / (12 * n + 1) - 1 / (12 * (n + 1) + 1) < excess n - excess (n + 1) < 1 / (12 * n) - 1 / (12 * (n + 1)).
Proof.
  intros K N. unfold excess. rewrite log_factorial_step by (auto; lra). set (x := / (2 * n + 1)).
  assert (X : 0 < x) by (apply Rinv_0_lt_compat; lra). assert (Y : (2 * n + 1) * x = 1) by (unfold x; field; lra).
  destruct (artanh_bounds x) as [A B]; [nra|].
  replace (ln (1 + x) - ln (1 - x)) with (ln (n + 1) - ln n) in A, B.
  2: { replace (1 + x) with ((n + 1) * (2 * x)) by lra. replace (1 - x) with (n * (2 * x)) by lra. rewrite !(ln_mult _ (2 * x)); lra. }
  apply (Rmult_le_compat_l (n + 1 / 2)) in A, B; try lra. generalize (pow_lt x 4 X); intro.
  replace ((n + 1 / 2) * (2 * x + 2 * x ^ 3 / (3 * (1 - x ^ 2)) - x ^ 5 / 5))
    with (1 + 1 / (12 * n) - 1 / (12 * (n + 1)) - x ^ 4 / 10) in B by (unfold x; field; nra).
  replace ((n + 1 / 2) * (2 * x + 2 * x ^ 3 / 3 + x ^ 5 / 5))
    with (1 + 1 / (12 * n + 1) - 1 / (12 * (n + 1) + 1) + x ^ 4 / 10
      + x ^ 2 * ((24 * n - 23) / (3 * (12 * n + 1) * (12 * n + 13)))) in A by (unfold x; field; lra).
  assert (0 <= x ^ 2 * ((24 * n - 23) / (3 * (12 * n + 1) * (12 * n + 13)))); [|lra].
  apply Rmult_le_pos; [|apply Rdiv_le_0_compat]; nra.
Qed.

Lemma excess_steps n m : integer n -> integer m -> 1 <= n -> n <= m ->
  1 / (12 * n + 1) - 1 / (12 * m + 1) <= excess n - excess m <= 1 / (12 * n) - 1 / (12 * m).
Proof.
  intros N M ? L. pattern m. apply (induction _ n m); auto; [lra|]. intros k K ? ?. generalize (excess_step k K); lra.
Qed.

Lemma excess_falls n m : integer n -> integer m -> 1 <= n -> n <= m -> excess m <= excess n.
Proof.
  intros. destruct (excess_steps n m); auto. assert (/ (12 * m + 1) <= / (12 * n + 1)) by (apply Rinv_le_contravar; lra). lra.
Qed.

Lemma log_factorial_above n : integer n -> 1 <= n -> ln (factorial n) <= (n + 1 / 2) * ln n - n + 1.
Proof.
  intros. assert (E : excess n <= excess 1) by (apply excess_falls; whole; lra).
  unfold excess in E. rewrite log_factorial_one, ln_1 in E. lra.
Qed.

(* Wallis's bounds say that excess (2 n) - 2 excess n is small; and it is nearly - excess n. *)
Lemma excess_small n : integer n -> 1 <= n -> - / n <= excess n <= / n.
Proof.
  intros K N. destruct (excess_steps n (2 * n)) as [_ A]; whole; try lra.
  assert (B : excess (2 * n) <= excess n) by (apply excess_falls; whole; lra).
  destruct (log_gap (2 * n) (2 * n + 1)) as [_ G]; try lra.
  replace ((2 * n + 1 - 2 * n) / (2 * n)) with (/ n / 2) in G by (field; lra).
  replace (1 / (12 * n) - 1 / (12 * (2 * n))) with (/ n / 24) in A by (field; lra).
  assert (0 < / n) by (apply Rinv_0_lt_compat; lra). destruct (natural n) as [m E]; auto; [lra|].
  generalize (wallis_bounds (2 * m)) (I_even m) (I_positive (2 * m)) PI_RGT_0.
  rewrite <- !factorial_INR, <- even_INR, <- E. intros [L U] Even P ?. assert (Q := pow_lt _ 2 P).
  apply ln_le in L, U; try nra. rewrite ln_mult, ln_pow, Even in L, U by lra. change (INR 2) with 2 in L, U.
  unfold excess in *. rewrite ln_div, ?(ln_mult 2) in * by lra. lra.
Qed.

Lemma squeezed x c n : integer n -> (forall m, integer m -> n <= m -> x <= c / m) -> x <= 0.
Proof.
  intros K H. apply Rnot_lt_le; intro X.
  destruct (max_below _ _ _ (le_ceiling (Rmax (Rmax n 1) (c / x + 1)))) as [[L ?]%max_below ?].
  assert (B := H _ (integer_ceiling _) L). set (m := ceiling _) in *. apply Rle_div_r in B; [|lra].
  assert (c / x < m) as ?%Rlt_div_l by lra; lra.
Qed.

Lemma excess_bounds n : integer n -> 1 <= n -> 1 / (12 * n + 1) <= excess n <= 1 / (12 * n).
Proof.
  intros K N. split; apply Rminus_le, (squeezed _ 2 n K); intros m M L;
    generalize (excess_steps n m K M N L) (excess_small m M) (Rinv_0_lt_compat (12 * m)) (Rinv_0_lt_compat m)
      (Rinv_le_contravar m (12 * m + 1)); lra.
Qed.

Lemma stirling_below n : integer n -> 1 <= n ->
  (n + 1 / 2) * ln n - n + ln (2 * PI) / 2 + 1 / (12 * n + 1) < ln (factorial n).
Proof. intros K N. destruct (excess_bounds (n + 1)), (excess_step n); whole; unfold excess in *; lra. Qed.

Lemma stirling_above n : integer n -> 1 <= n ->
  ln (factorial n) < (n + 1 / 2) * ln n - n + ln (2 * PI) / 2 + 1 / (12 * n).
Proof. intros K N. destruct (excess_bounds (n + 1)), (excess_step n); whole; unfold excess in *; lra. Qed.

Lemma series_basel : summable (fun k => 1 / k ** 2) 1 /\ series (fun k => 1 / k ** 2) 1 = PI ** 2 / 6.
Proof.
  apply has_sum_spec, shifted_naturals, (is_series_ext (fun k => 1 / INR (S k) ^ 2)); [intro; now powers|].
  powers. apply (approaches_inverse 4). intro n. rewrite basel_partial, !S_INR.
  replace (2 * S n)%nat with (S (S (2 * n))) by lia.
  generalize (J_small (2 * n)) (I_positive (S (S (2 * n)))) (moment_nonneg 2 (S (S (2 * n)))) (pos_INR n).
  rewrite <- even_INR. set (i := moment 0 _); set (j := moment 2 _). intros B P ? ?.
  assert (0 <= j / i) by now apply Rdiv_le_0_compat. assert (j / i * i = j) by (field; lra).
  assert ((2 * INR n + 1) * (j / i) <= 1) by (apply (Rmult_le_reg_r i); nra).
  apply Rle_div_r; [lra|]. rewrite Rabs_left1; nra.
Qed.
