(* The facts of series.facts. A series has the sum l if its partial sums approach l along the integers. *)
From Coq Require Import Reals Lra Lia Psatz.
From Coquelicot Require Import Coquelicot.
From Symlt Require Import DefNumbers DefSums DefCounting DefSeries Tools Integers Ranges Sums Counting Convergence.
Open Scope R_scope.

Lemma series_equal a c f g : (forall k, integer k -> a <= k -> f k = c * g k) -> summable g a ->
  summable f a /\ series f a = c * series g a.
Proof.
  intros H G%has_series. apply has_sum_spec. apply (approaches_scale c) in G. revert G. apply (approaches_equal 0).
  intros n _ _. rewrite <- sum_scale. apply sum_equal; intros k ? ? _; symmetry; auto.
Qed.

Lemma series_add a f g : summable f a -> summable g a ->
  summable (fun k => f k + g k) a /\ series (fun k => f k + g k) a = series f a + series g a.
Proof.
  intros F%has_series G%has_series. apply has_sum_spec. generalize (approaches_add _ _ _ _ F G).
  apply (approaches_equal 0). intros. now rewrite sum_add.
Qed.

Lemma has_sum_split a c f l : integer c -> a <= c + 1 -> has_sum f a (sum f a c + l) <-> has_sum f (c + 1) l.
Proof.
  intros I L. split; intros H e E; destruct (H e E) as [N B]; exists (Rmax N c); intros n K [? ?]%max_below;
    generalize (B n K); rewrite (sum_split a n c) by auto; lra.
Qed.

Lemma summable_later a c f : integer c -> a <= c + 1 -> summable f a <-> summable f (c + 1).
Proof.
  intros I L. split; intros H%has_series.
  - apply (has_sum_spec _ _ (series f a - sum f a c)), (has_sum_split a); auto. now rewrite Rplus_minus.
  - now apply (has_sum_split a), has_sum_spec in H.
Qed.

Lemma summable_from a b f : summable f a -> summable f b.
Proof.
  generalize (le_ceiling (Rmax a b)) (Rmax_l a b) (Rmax_r a b); intros ? ? ?.
  rewrite (summable_later a (ceiling (Rmax a b))), (summable_later b (ceiling (Rmax a b))); whole; auto; lra.
Qed.

Lemma series_split a c f : summable f a -> integer c -> a <= c + 1 -> series f a = sum f a c + series f (c + 1).
Proof. intros H I L. apply has_sum_spec, has_sum_split, has_series, (summable_from a); auto. Qed.

Lemma series_shift a c f : integer c -> summable f a ->
  summable (fun k => f (k + c)) (a - c) /\ series (fun k => f (k + c)) (a - c) = series f a.
Proof.
  intros I H%has_series. apply has_sum_spec. apply (approaches_shift c) in H; auto. revert H.
  apply (approaches_equal 0). intros n _ _. rewrite (sum_shift a _ c) by auto. f_equal; lra.
Qed.

Lemma series_bounded a b c f s : summable f a -> (forall n, integer n -> b <= n -> c * sum f a n <= s) ->
  c * series f a <= s.
Proof. intros H%has_series%(approaches_scale c). now apply approaches_le. Qed.

Lemma terms_vanish a f : summable f a -> approaches f 0.
Proof. intros H%ex_series_lim_0. apply (approaches_sequence (ceiling a)); whole. Qed.

Lemma roots_vanish a g m : integer m -> 1 <= m -> summable (fun k => g k ** m) a -> approaches g 0.
Proof.
  intros I M H%terms_vanish e E. destruct (natural m) as [j ->]; auto; [lra|].
  destruct (H (e ^ j)) as [N B]; [now apply pow_lt|]. exists N; intros n K L. specialize (B n K L).
  rewrite power_INR in B. apply Rabs_lt_between'. rewrite Rminus_0_r. apply Rnot_le_lt; intro.
  assert (P : e ^ j <= Rabs (g n) ^ j) by (apply pow_incr; lra). rewrite RPow_abs in P. revert P. split_Rabs; lra.
Qed.

Lemma has_sum_telescope a f g : integer a -> (forall k, integer k -> a <= k -> f k = g k - g (k + 1)) ->
  approaches g 0 -> has_sum f a (g a).
Proof.
  intros I H G e E. destruct (G e E) as [N B]. exists (Rmax N a); intros n K [? ?]%max_below.
  rewrite (sum_telescope a n f (fun k => - g k)); auto; try lra.
  - assert (0 - e < g (n + 1) < 0 + e) by (apply B; whole; lra). lra.
  - intros k ? ? _. rewrite H by auto. lra.
Qed.

Lemma series_telescope a f g m : integer a -> (forall k, integer k -> a <= k -> f k = g k - g (k + 1)) ->
  integer m -> 1 <= m -> summable (fun k => g k ** m) a -> summable f a /\ series f a = g a.
Proof. intros. eapply has_sum_spec, has_sum_telescope, (roots_vanish a g m); auto. Qed.

Lemma summable_dominated a f g : (forall k, integer k -> a <= k -> Rabs (f k) <= g k) -> summable g a -> summable f a.
Proof.
  intro H. apply (@ex_series_le R_AbsRing R_CompleteNormedModule). intro n.
  apply H; [whole|]. generalize (le_ceiling a) (pos_INR n); lra.
Qed.

(* Terms that are at most the steps by which a non-negative g falls. *)
Lemma falling_steps a f g : integer a ->
  (forall k, integer k -> a <= k -> Rabs (f k) <= g k - g (k + 1) /\ 0 <= g k) ->
  summable f a /\ Rabs (series f a) <= g a.
Proof.
  intros I H. assert (B : forall n, integer n -> a <= n -> sum (fun k => Rabs (f k)) a n <= g a).
  { intros n K L. eapply Rle_trans; [apply (sum_le a n _ (fun k => g k - g (k + 1))); intros k ? ? _; now apply H|].
    rewrite (sum_telescope a n _ (fun k => - g k)); auto; [|lra|intros k _ _ _; lra].
    destruct (H (n + 1)); whole; lra. }
  assert (S : summable f a).
  { apply ex_series_Rabs. destruct (ex_finite_lim_seq_incr (sum_n (fun n => Rabs (f (ceiling a + INR n)))) (g a)) as [l L].
    - intro n. rewrite sum_Sn. unfold plus; simpl. match goal with |- _ <= _ + Rabs ?x => generalize (Rabs_pos x) end. lra.
    - intro n. rewrite (partial_sum (fun k => Rabs (f k))). apply B; [whole|]. generalize (le_ceiling a) (pos_INR n); lra.
    - now exists l. }
  split; auto. assert (forall c, c = 1 \/ c = -1 -> c * series f a <= g a) as C.
  { intros c C. apply (series_bounded a a); auto. intros n K L. generalize (B n K L) (abs_sum a n f).
    destruct C as [-> | ->]; split_Rabs; lra. }
  generalize (C 1) (C (-1)). split_Rabs; lra.
Qed.

Lemma one_fraction x y z : x / z - y / z = (x - y) / z.
Proof. lra. Qed.

Lemma series_ratio a f q : integer a -> q < 1 -> (forall k, integer k -> a <= k -> Rabs (f (k + 1)) <= q * Rabs (f k)) ->
  summable f a /\ Rabs (series f a) <= Rabs (f a) / (1 - q).
Proof.
  intros I Q H. apply (falling_steps a f (fun k => Rabs (f k) / (1 - q))); auto. intros k K L. split.
  - rewrite one_fraction. apply Rle_div_r; [lra|]. generalize (H k K L); lra.
  - apply Rdiv_le_0_compat; [apply Rabs_pos | lra].
Qed.

Lemma summable_scaled a c f g : (forall k, integer k -> a <= k -> f k = c * g k) -> summable g a ->
  forall b, summable f b.
Proof. intros H G b. now apply (summable_from a), (series_equal a c f g). Qed.

(* The convex function exp (- r u) lies above its tangent. *)
Lemma decay r u v : r * (v - u) * exp (- r * v) <= exp (- r * u) - exp (- r * v).
Proof.
  replace (- r * u) with (r * (v - u) + - r * v) by lra. rewrite exp_plus.
  generalize (exp_ineq1_le (r * (v - u))) (exp_pos (- r * v)); nra.
Qed.

Lemma log_gap u v : 0 < u -> 0 < v -> (v - u) / v <= ln v - ln u <= (v - u) / u.
Proof.
  intros. generalize (exp_ineq1_le (ln (u / v))) (exp_ineq1_le (ln (v / u))).
  rewrite !exp_ln, !ln_div by auto using Rdiv_lt_0_compat.
  replace ((v - u) / v) with (1 - u / v) by (field; lra). replace ((v - u) / u) with (v / u - 1) by (field; lra). lra.
Qed.

(* Terms w(k) / u(k)^p, where u grows by at least w(k) at k. *)
Lemma summable_growth p u w : 1 < p -> (forall k, 3 <= k -> 0 < u (k - 1) /\ 0 <= w k <= u k - u (k - 1)) ->
  summable (fun k => w k / u k ** p) 3.
Proof.
  intros P H. apply (falling_steps 3 _ (fun k => exp (- (p - 1) * ln (u (k - 1))) / (p - 1))); whole.
  intros k _ (U & W & G)%H. replace (k + 1 - 1) with k by lra. assert (V : 0 < u k) by lra.
  split; [|apply Rdiv_le_0_compat; [apply Rlt_le, exp_pos | lra]].
  rewrite one_fraction. apply Rle_div_r; [lra|]. eapply Rle_trans, decay. rewrite power_positive by auto.
  rewrite Rabs_pos_eq by (apply Rdiv_le_0_compat; auto using exp_pos).
  replace (p * ln (u k)) with (ln (u k) + - (- (p - 1) * ln (u k))) by lra. rewrite exp_plus, exp_Ropp, exp_ln by auto.
  generalize (exp_pos (- (p - 1) * ln (u k))). set (e := exp _). intro.
  replace (w k / (u k * / e) * (p - 1)) with ((p - 1) * (w k / u k) * e) by (field; lra).
  apply Rmult_le_compat_r, Rmult_le_compat_l; try lra. eapply Rle_trans, log_gap; auto.
  apply Rmult_le_compat_r; auto. now apply Rlt_le, Rinv_0_lt_compat.
Qed.

Lemma summable_power a c p : 1 < p -> summable (fun k => c / k ** p) a.
Proof.
  intro P. apply (summable_scaled 3 c _ (fun k => 1 / k ** p)); [intros; lra|].
  apply (summable_growth p (fun k => k) (fun _ => 1)); intros; lra.
Qed.

Lemma log_positive x : 1 < x -> 0 < ln x.
Proof. intro. rewrite <- ln_1. apply ln_increasing; lra. Qed.

Lemma summable_log_power a c p : 1 < p -> summable (fun k => c / (k * ln k ** p)) a.
Proof.
  intro P. apply (summable_scaled 3 c _ (fun k => 1 / k / ln k ** p)); [intros; unfold Rdiv; rewrite Rinv_mult; lra|].
  apply (summable_growth p ln (fun k => 1 / k)); auto. intros k K. split; [apply log_positive; lra|].
  split; [apply Rdiv_le_0_compat; lra|]. eapply Rle_trans, log_gap; lra.
Qed.

Lemma summable_geometric a m x : Rabs x < 1 -> summable (fun k => k ** m * x ** k) a.
Proof.
  intro X. set (q := (1 + Rabs x) / 2). generalize (Rabs_pos x); intro. assert (Q : 0 < q < 1) by (unfold q; lra).
  assert (R : 0 < - ln q) by (generalize (ln_increasing q 1); rewrite ln_1; lra).
  set (n := ceiling (Rmax 1 (Rabs m / - ln q * 2))). assert (N := le_ceiling (Rmax 1 (Rabs m / - ln q * 2))).
  apply max_below in N as [N M]. fold n in N, M.
  apply (summable_from n), (series_ratio n _ (exp (ln q / 2))); [unfold n; whole | rewrite <- exp_0; apply exp_increasing; lra|].
  intros k K L. rewrite power_next, !(power_positive _ m), !Rabs_mult, !(Rabs_pos_eq (exp _))
    by (auto using Rlt_le, exp_pos; lra).
  rewrite <- !Rmult_assoc. apply Rmult_le_compat_r; [apply Rabs_pos|].
  apply Rle_trans with (exp (m * ln (k + 1)) * exp (ln q)).
  { apply Rmult_le_compat_l; [apply Rlt_le, exp_pos|]. rewrite exp_ln; unfold q in *; lra. }
  rewrite <- !exp_plus. enough (m * ln (k + 1) + ln q <= ln q / 2 + m * ln k) as [?%exp_increasing | ->] by lra.
  destruct (log_gap k (k + 1)) as [A B]; try lra. apply Rle_div_r in B; [|lra]. apply Rle_div_l in A; [|lra].
  assert (Rabs m <= k / 2 * - ln q) by (apply Rle_div_l; lra). assert (0 <= ln (k + 1) - ln k) by nra.
  generalize (Rle_abs m); intro. assert (m * (ln (k + 1) - ln k) <= k / 2 * - ln q * (ln (k + 1) - ln k)) by nra. nra.
Qed.

Lemma alternating_part a f : integer a ->
  (forall k, integer k -> a <= k -> f k * f (k + 1) <= 0 /\ Rabs (f (k + 1)) <= Rabs (f k)) ->
  forall k, integer k -> a <= k -> Rabs ((f k + f (k + 1)) / 2) <= Rabs (f k) / 2 - Rabs (f (k + 1)) / 2 /\ 0 <= Rabs (f k) / 2.
Proof. intros I H k K L. destruct (H k K L) as [A B]. revert B. split_Rabs; intros; split; nra. Qed.

(* Each term is the mean of itself and the next, which falls fast enough, and a step of f / 2. *)
Lemma series_alternating a f m : integer a ->
  (forall k, integer k -> a <= k -> f k * f (k + 1) <= 0 /\ Rabs (f (k + 1)) <= Rabs (f k)) ->
  integer m -> 1 <= m -> summable (fun k => f k ** m) a ->
  summable f a /\ Rabs (series f a - f a / 2) <= Rabs (f a) / 2.
Proof.
  intros I H Im M V%roots_vanish; auto.
  destruct (falling_steps a _ (fun k => Rabs (f k) / 2) I (alternating_part a f I H)) as [S B].
  apply (approaches_scale (/ 2)) in V. rewrite Rmult_0_r in V.
  apply (has_sum_telescope a (fun k => / 2 * f k - / 2 * f (k + 1))), has_sum_spec in V as [T E]; auto.
  destruct (series_add a _ _ S T) as [U F]. apply (series_equal a 1 f) in U as [U G]; [|intros; lra].
  split; auto. rewrite G, F, E. eapply Rle_trans, B. right; f_equal; lra.
Qed.

Lemma diverges a b c f : (forall k, integer k -> a <= k -> 1 <= c * Rabs (f k)) -> ~ summable f b.
Proof.
  intros H V%terms_vanish%(approaches_scale c). destruct (V 1) as [N B]; [lra|].
  destruct (max_below _ _ _ (le_ceiling (Rmax N a))) as [L M].
  generalize (B _ (integer_ceiling _) L) (H _ (integer_ceiling _) M). split_Rabs; lra.
Qed.

(* The partial sums grow like log log n. *)
Lemma diverges_slowly a b c f :
  (forall k, integer k -> a <= k -> 1 <= c * k * f k \/ 1 <= c * k * ln k * f k) -> ~ summable f b.
Proof.
  intros H S. destruct (max_below _ _ _ (le_ceiling (Rmax 3 a))) as [L M]. set (n := ceiling _) in *.
  assert (I : integer n) by (unfold n; whole). apply (summable_from _ n), has_series, (approaches_scale c) in S.
  destruct (S 1) as [N B]; [lra|]. set (s := c * series f n) in *.
  destruct (max_below _ _ _ (le_ceiling (Rmax (Rmax N n) (exp (exp (s + 1 + ln (ln n))))))) as [[? ?]%max_below Far].
  set (m := ceiling (Rmax (Rmax _ _) _)) in *. assert (K : integer m) by (unfold m; whole).
  assert (ln (ln (m + 1)) - ln (ln n) <= c * sum f n m).
  { rewrite <- sum_scale, <- (sum_telescope n m (fun k => ln (ln (k + 1)) - ln (ln k)) (fun k => ln (ln k)));
      auto; try easy; [|lra].
    apply sum_le; intros k ? ? _. assert (1 <= ln k).
    { rewrite <- (ln_exp 1). apply ln_le; [apply exp_pos|]. generalize exp_le_3; lra. }
    eapply Rle_trans; [apply log_gap; apply log_positive; lra|]. apply Rle_div_l; [lra|].
    eapply Rle_trans; [apply log_gap; lra|]. apply Rle_div_l; [lra|]. destruct (H k); auto; nra. }
  assert (s + 1 + ln (ln n) <= ln (ln (m + 1))).
  { rewrite <- (ln_exp (s + _ + _)). apply ln_le; [apply exp_pos|]. rewrite <- (ln_exp (exp _)).
    apply ln_le; [apply exp_pos | lra]. }
  generalize (B m K); lra.
Qed.

Lemma has_sum_naturals f (u : nat -> R) l : (forall n, f (INR n) = u n) -> is_series u l <-> has_sum f 0 l.
Proof.
  intro E. rewrite has_sum_series, ceiling_whole by whole.
  split; apply is_series_ext; intro; now rewrite Rplus_0_l.
Qed.

Lemma exp_series x : is_series (fun n => x ^ n / INR (fact n)) (exp x).
Proof. generalize (is_exp_Reals x). apply is_series_ext; intro. now rewrite pow_n_pow. Qed.

Lemma even_INR n : 2 * INR n = INR (2 * n).
Proof. now rewrite mult_INR. Qed.

Lemma odd_INR n : 2 * INR n + 1 = INR (S (2 * n)).
Proof. now rewrite S_INR, mult_INR. Qed.

(* The terms of exp x + c exp (- x), two at a time. *)
Lemma exp_pairs c x : is_series
  (fun n => ((1 + c) * x ^ (2 * n) / INR (fact (2 * n)) + (1 - c) * x ^ S (2 * n) / INR (fact (S (2 * n)))) / 2)
  ((exp x + c * exp (- x)) / 2).
Proof.
  generalize (is_series_scal_r (/ 2) _ _ (is_series_plus _ _ _ _ (exp_series x) (is_series_scal_l c _ _ (exp_series (- x))))).
  set (u := fun n : nat => _ * / 2). intro H. change (is_lim_seq (sum_n u) ((exp x + c * exp (- x)) / 2)) in H.
  apply (is_lim_seq_subseq _ _ (fun n => S (2 * n))) in H; [|apply eventually_subseq; intro; lia].
  eapply is_lim_seq_ext in H; [exact H|]. intro n.
  rewrite (sum_n_ext (fun n => (_ + _) / 2) (fun n => u (2 * n)%nat + u (S (2 * n)))).
  - induction n; [now rewrite sum_Sn, !sum_O|]. rewrite (sum_Sn _ n), <- IHn.
    replace (2 * S n)%nat with (S (S (2 * n))) by lia. rewrite 2 sum_Sn. apply Rplus_assoc.
  - intro k. unfold u. replace (- x) with (-1 * x) by lra. rewrite !Rpow_mult_distr, pow_1_even, pow_1_odd.
    change plus with Rplus. change scal with Rmult. apply Rminus_diag_uniq. lra.
Qed.

Lemma series_sinh x : summable (fun k => x ** (2 * k + 1) / factorial (2 * k + 1)) 0
  /\ series (fun k => x ** (2 * k + 1) / factorial (2 * k + 1)) 0 = sinh x.
Proof.
  replace (sinh x) with ((exp x + -1 * exp (- x)) / 2) by (unfold sinh; lra).
  eapply has_sum_spec, has_sum_naturals, exp_pairs. intro; cbv beta. rewrite odd_INR, power_INR, factorial_INR. lra.
Qed.

Lemma series_cos x : summable (fun k => (-1) ** k * x ** (2 * k) / factorial (2 * k)) 0
  /\ series (fun k => (-1) ** k * x ** (2 * k) / factorial (2 * k)) 0 = cos x.
Proof.
  unfold cos. destruct exist_cos as [l H%is_series_Reals]. eapply has_sum_spec, has_sum_naturals, H.
  intro; cbv beta. rewrite even_INR, !power_INR, factorial_INR, pow_Rsqr. unfold cos_n. lra.
Qed.

Lemma series_sin x : summable (fun k => (-1) ** k * x ** (2 * k + 1) / factorial (2 * k + 1)) 0
  /\ series (fun k => (-1) ** k * x ** (2 * k + 1) / factorial (2 * k + 1)) 0 = sin x.
Proof.
  unfold sin. destruct exist_sin as [l H%is_series_Reals%(is_series_scal_r x)]. rewrite (Rmult_comm x l).
  eapply has_sum_spec, has_sum_naturals, H. intro; cbv beta.
  rewrite odd_INR, !power_INR, factorial_INR, <- tech_pow_Rmult, pow_Rsqr. unfold sin_n. rewrite Nat.add_1_r. lra.
Qed.

(* A power series at 1, whose remainders r n vanish at 0 and have slopes at most m s^n. *)
Lemma by_remainders (u du : nat -> R -> R) (g : R -> R) (dr : nat -> R -> R) m :
  g 0 = 0 -> (forall n, u n 0 = 0) -> (forall n s, is_derive (u n) s (du n s)) ->
  (forall s, 0 <= s <= 1 -> is_derive g s (dr O s)) -> (forall n s, 0 <= s <= 1 -> dr (S n) s = dr n s - du n s) ->
  (forall n s, 0 <= s <= 1 -> Rabs (dr n s) <= m * s ^ n) -> is_series (fun n => u n 1) (g 1).
Proof.
  intros G0 U0 U G Step Bound. set (r n s := g s - sum_n (fun k => u k s) n).
  assert (D : forall n s, 0 <= s <= 1 -> is_derive (r n) s (dr (S n) s)).
  { induction n; intros s H; rewrite Step by auto.
    - apply (is_derive_ext (fun s => g s - u O s)); [intro; unfold r; now rewrite sum_O|].
      apply (is_derive_minus g (u O)); auto.
    - apply (is_derive_ext (fun s => r n s - u (S n) s)); [intro; unfold r; rewrite sum_Sn; unfold plus; simpl; lra|].
      apply (is_derive_minus (r n) (u (S n))); auto. }
  assert (Z : forall n, r n 0 = 0).
  { unfold r. induction n; [rewrite sum_O | rewrite sum_Sn; unfold plus; simpl]; rewrite U0; lra. }
  assert (B : forall c n, c = 1 \/ c = -1 -> c * r n 1 <= m / INR (S (S n))).
  { intros c n C. assert (N : 0 < INR (S (S n))) by (apply lt_0_INR; lia).
    generalize (rises (fun s => m / INR (S (S n)) * s ^ S (S n) - c * r n s) (fun s => m * s ^ S n - c * dr (S n) s) 0 1).
    rewrite Z, pow1, pow_i by lia. intro H. enough (m / INR (S (S n)) * 0 - c * 0 <= m / INR (S (S n)) * 1 - c * r n 1) by lra.
    apply H; [lra|]. intros s S. split; [|generalize (Bound (Datatypes.S n) s S); destruct C as [-> | ->]; split_Rabs; lra].
    apply (is_derive_minus (fun s => _ * s ^ _) (fun s => c * r n s)); [|now apply is_derive_scal, D].
    set (k := INR _) in *. auto_derive; auto. change (m / k * (1 * (k * s ^ Datatypes.S n)) = m * s ^ Datatypes.S n).
    field; lra. }
  apply (approaches_inverse m). intro n. generalize (B 1 n) (B (-1) n). unfold r. split_Rabs; lra.
Qed.

Lemma shifted_naturals f l : is_series (fun n => f (INR (S n))) l -> has_sum f 1 l.
Proof. rewrite has_sum_series, ceiling_whole by whole. apply is_series_ext; intro. now rewrite S_INR, Rplus_comm. Qed.

Lemma small_power x s n : -1 <= x <= 1 -> 0 <= s -> Rabs ((x * s) ^ n) <= s ^ n.
Proof. intros. rewrite <- RPow_abs. apply pow_incr. split_Rabs; nra. Qed.

Lemma series_log x : -1 <= x -> x < 1 ->
  summable (fun k => x ** k / k) 1 /\ series (fun k => x ** k / k) 1 = - ln (1 - x).
Proof.
  intros L U. apply has_sum_spec, shifted_naturals.
  apply (is_series_ext (fun n => (x * 1) ^ S n / INR (S n))); [intro; now rewrite Rmult_1_r, power_INR|].
  replace (1 - x) with (1 - x * 1) by lra.
  apply (by_remainders (fun n s => (x * s) ^ S n / INR (S n)) (fun n s => x * (x * s) ^ n) (fun s => - ln (1 - x * s))
    (fun n s => (x * s) ^ n * (x / (1 - x * s))) (1 + / (1 - x))).
  - rewrite Rmult_0_r, Rminus_0_r, ln_1; lra.
  - intro; simpl pow; lra.
  - intros n s. assert (N : 0 < INR (S n)) by (apply lt_0_INR; lia). auto_derive; auto. fold (INR (S n)).
    change (match n with O => 1 | S _ => INR n + 1 end) with (INR (S n)). field; lra.
  - intros s S. auto_derive; [|simpl; field]; nra.
  - intros n s S. simpl. field; nra.
  - intros n s S. rewrite Rabs_mult, Rmult_comm. apply Rmult_le_compat; try apply Rabs_pos; [|apply small_power; lra].
    assert (P : 0 < 1 - x * s) by nra. rewrite Rabs_div, (Rabs_pos_eq (1 - _)) by lra. apply Rle_div_l; auto.
    assert (/ (1 - x) * (1 - x) = 1) by (field; lra). assert (0 < / (1 - x)) by (apply Rinv_0_lt_compat; lra).
    split_Rabs; [assert (1 <= 1 - x * s) by nra | assert (1 - x <= 1 - x * s) by nra]; nra.
Qed.

Lemma series_atan x : -1 <= x -> x <= 1 -> summable (fun k => (-1) ** k * x ** (2 * k + 1) / (2 * k + 1)) 0
  /\ series (fun k => (-1) ** k * x ** (2 * k + 1) / (2 * k + 1)) 0 = atan x.
Proof.
  intros L U. apply has_sum_spec, (has_sum_naturals _ (fun n => (-1) ^ n * (x * 1) ^ S (2 * n) / INR (S (2 * n)))).
  { intro. now rewrite odd_INR, !power_INR, Rmult_1_r. }
  replace (atan x) with (atan (x * 1)) by (f_equal; lra).
  apply (by_remainders (fun n s => (-1) ^ n * (x * s) ^ S (2 * n) / INR (S (2 * n)))
    (fun n s => x * (- (x * x * s) * s) ^ n) (fun s => atan (x * s))
    (fun n s => (- (x * x * s) * s) ^ n * (x / (1 + (x * s) ^ 2))) 1).
  - now rewrite Rmult_0_r, atan_0.
  - intro; simpl pow; lra.
  - intros n s. replace ((- (x * x * s) * s) ^ n) with ((-1) ^ n * (x * s) ^ (2 * n))
      by (rewrite pow_mult, <- Rpow_mult_distr; f_equal; lra).
    generalize (2 * n)%nat; intro j. assert (N : 0 < INR (S j)) by (apply lt_0_INR; lia). auto_derive; auto.
    change (match j with O => 1 | S _ => INR j + 1 end) with (INR (S j)). field; lra.
  - intros s S. auto_derive; auto. simpl; field; nra.
  - intros n s S. simpl. field; nra.
  - intros n s S. rewrite Rabs_mult, Rmult_comm. assert (0 <= x * x <= 1) by nra.
    apply Rmult_le_compat; try apply Rabs_pos; [|apply small_power; nra].
    generalize (pow2_ge_0 (x * s)); intro. rewrite Rabs_div, (Rabs_pos_eq (1 + _)) by lra.
    apply Rle_div_l; [|split_Rabs]; lra.
Qed.
