(* The moments, generating functions and probabilities of the named laws. *)
From Coq Require Import Reals Lra Lia List Classical FunctionalExtensionality.
From Coquelicot Require Import Coquelicot.
From Symlt Require Import DefNumbers DefSums DefCounting DefIntegrals DefErf DefVariables DefLaws.
From Symlt Require Import Tools Integers Exponential Ranges Sums Counting Expectation Probability Generating Densities.
Open Scope R_scope.

Lemma two_values S f (h : R -> R) x y : x < y -> (forall w, f w = x \/ f w = y) ->
  expect S (fun w => h (f w)) = (h y - h x) / (y - x) * (expect S f - x) + h x /\ is_bounded (fun w => h (f w)).
Proof.
  intros L H. split; [| exists (Rabs (h x) + Rabs (h y)); intro w; destruct (H w) as [-> | ->]; events].
  assert (I : integrable S f) by (apply integrable_bounded, (bounded_range x y); intro w; destruct (H w); lra).
  set (c := (h y - h x) / (y - x)). apply (mean_same S _ _ _ _ (mean_affine S c (h x - c * x) _ _ (mean_of _ _ I)));
    [| ring].
  intro w. destruct (H w) as [-> | ->]; unfold c; field; lra.
Qed.

Lemma bernoulli_range : forall (S : space) (f : R -> R) (p : R), bernoulli_law S f p -> 0 <= p /\ p <= 1 /\ (forall w
  : R, 0 <= f w /\ f w <= 1 /\ integer (f w) /\ f w ** 2 = f w).
Proof.
  intros S f p [H <-]. assert (B : forall w, 0 <= f w <= 1) by (intro w; destruct (H w); lra).
  pose proof (mean_of _ _ (integrable_bounded S _ (bounded_range _ _ _ B))) as M. split; [| split].
  - apply (mean_le S _ _ _ _ (mean_constant S 0) M), B.
  - apply (mean_le S _ _ _ _ M (mean_constant S 1)), B.
  - intro w. destruct (H w) as [-> | ->]; powers; repeat split; whole; lra.
Qed.

Lemma bernoulli_expect : forall (S : space) (f h : R -> R) (p : R), bernoulli_law S f p -> expect S (fun w : R => h (f
  w)) = (1 - p) * h 0 + p * h 1 /\ is_bounded (fun w : R => h (f w)).
Proof.
  intros S f h p [H <-]. destruct (two_values S f h 0 1 Rlt_0_1 H) as [-> ?]. split; [field | easy].
Qed.

Lemma bernoulli_intro : forall (S : space) (f : R -> R) (p : R), (forall w : R, f w = 0 \/ f w = 1) -> expect S f = p
  -> bernoulli_law S f p.
Proof. easy. Qed.

Lemma rademacher_range : forall (S : space) (f : R -> R), rademacher_law S f -> (forall w : R, -1 <= f w /\ f w <= 1
  /\ integer (f w) /\ f w ** 2 = 1).
Proof. intros S f [H _] w. destruct (H w) as [-> | ->]; powers; repeat split; whole; lra. Qed.

Lemma rademacher_expect : forall (S : space) (f h : R -> R), rademacher_law S f -> expect S (fun w : R => h (f w)) =
  (h (-1) + h 1) / 2 /\ is_bounded (fun w : R => h (f w)).
Proof.
  intros S f h [H E]. destruct (two_values S f h (-1) 1) as [-> ?]; [lra | easy |]. rewrite E. split; [field | easy].
Qed.

Lemma rademacher_intro : forall (S : space) (f : R -> R), (forall w : R, f w = -1 \/ f w = 1) -> expect S f = 0 ->
  rademacher_law S f.
Proof. easy. Qed.

Lemma binomial_range : forall (S : space) (f : R -> R) (n p : R), binomial_law S f n p -> integer n /\ 0 <= n /\ 0 <=
  p /\ p <= 1 /\ (forall w : R, 0 <= f w /\ f w <= n /\ integer (f w)).
Proof. intros S f n p H. apply H. Qed.

Lemma binomial_expect : forall (S : space) (f h : R -> R) (n p : R), binomial_law S f n p -> expect S (fun w : R => h
  (f w)) = sum (fun k : R => binomial n k * p ** k * (1 - p) ** (n - k) * h k) 0 n.
Proof. intros S f h n p H. apply H. Qed.

Lemma binomial_intro : forall (S : space) (f : R -> R) (n p : R), integer n -> 0 <= n -> 0 <= p -> p <= 1 -> (forall w
  : R, 0 <= f w /\ f w <= n /\ integer (f w)) -> (forall h : R -> R, expect S (fun w : R => h (f w)) = sum (fun k : R
  => binomial n k * p ** k * (1 - p) ** (n - k) * h k) 0 n) -> binomial_law S f n p.
Proof. unfold binomial_law. tauto. Qed.

Lemma binomial_mass : forall (S : space) (f : R -> R) (k n p : R), binomial_law S f n p -> integer k -> 0 <= k -> k <=
  n -> expect S (fun w : R => ite (f w = k) 1 0) = binomial n k * p ** k * (1 - p) ** (n - k).
Proof.
  intros S f k n p [_ H] I L U. rewrite (H (fun x => ite (x = k) 1 0)), (sum_except 0 n _ (fun _ => 0) k), sum_zero;
    auto.
  - rewrite ite_yes by easy. ring.
  - intros j N. rewrite ite_no by easy. ring.
Qed.

Lemma binomial_generating : forall (S : space) (f : R -> R) (n p s : R), binomial_law S f n p -> integrable S (fun w :
  R => exp (s * f w)) /\ expect S (fun w : R => exp (s * f w)) = (1 - p + p * exp s) ** n.
Proof.
  intros S f n p s [(I & N & _ & _ & B) H]. split.
  - apply integrable_bounded, (bounded_unary (fun w => s * f w)), bounded_product; [apply bounded_constant |].
    apply (bounded_range 0 n). intro w. now destruct (B w).
  - rewrite (H (fun x => exp (s * x))), Rplus_comm, <- binomial_theorem by easy. apply sum_equal. intros k K _ _.
    rewrite pow_mul_base, <- exp_multiple, (Rmult_comm s) by easy. ring.
Qed.

Lemma binomial_moments : forall (S : space) (f : R -> R) (n p : R), binomial_law S f n p -> expect S f = n * p /\
  expect S (fun w : R => f w ** 2) = n * p + n * (n - 1) * p ** 2 /\ expect S (fun w : R => f w ** 3) = n * p + 3 * n
  * (n - 1) * p ** 2 + n * (n - 1) * (n - 2) * p ** 3 /\ expect S (fun w : R => f w ** 4) = n * p + 7 * n * (n - 1) *
  p ** 2 + 6 * n * (n - 1) * (n - 2) * p ** 3 + n * (n - 1) * (n - 2) * (n - 3) * p ** 4.
Proof.
  intros S f n p H. assert (D : forall s, 0 < 1 - p + p * exp s).
  { intro s. pose proof (exp_pos s). destruct H as [(_ & _ & ? & [? | ->] & _) _]; nra. }
  pose (q := fun s => p * exp s / (1 - p + p * exp s)).
  apply (four_moments S f 1 Rlt_0_1 (fun s => n * ln (1 - p + p * exp s)) (fun s => n * q s) (fun s => n * (q s - q s ^
    2))
    (fun s => n * (q s - 3 * q s ^ 2 + 2 * q s ^ 3)) (fun s => n * (q s - 7 * q s ^ 2 + 12 * q s ^ 3 - 6 * q s ^ 4)));
    unfold q; try (rewrite exp_0; powers; field; lra); intros s _; specialize (D s).
  - rewrite <- pow_exp by easy. now apply binomial_generating.
  - slopes.
Qed.

Lemma one_mass S f first p n : has_masses S f first p -> expect S (fun w => ite (f w = INR n + first) 1 0) = p n.
Proof.
  intros [_ H]. apply (H (fun x => ite (x = INR n + first) 1 0)); [events |]. apply is_series_Reals. intros e E.
  set (u := fun k => _ * p k).
  assert (Other : forall k, k <> n -> u k = 0).
  { intros k N. unfold u. rewrite ite_no; [ring |]. intro. apply N, INR_eq. lra. }
  assert (Same : u n = p n) by (unfold u; rewrite ite_yes; [ring | easy]).
  assert (Sum : forall m, sum_f_R0 u m = if le_lt_dec n m then p n else 0).
  { induction m; cbn [sum_f_R0]; rewrite ?IHm; repeat destruct le_lt_dec; try lia.
    - now replace 0%nat with n by lia.
    - apply Other. lia.
    - rewrite Other by lia. ring.
    - replace (Datatypes.S m) with n by lia. lra.
    - rewrite Other by lia. ring. }
  exists n. intros m M. rewrite Sum. destruct le_lt_dec; [now rewrite R_dist_eq | lia].
Qed.

Lemma masses_exist f first p : (forall n, 0 <= p n) -> is_series p 1 -> integer first ->
  (forall w, f w = floor (Rabs w) + first) -> has_masses (space_of_masses p) f first p.
Proof.
  intros N One I F. split.
  - intro w. rewrite F. split; [| whole]. pose proof (floor_mono 0 _ (Rabs_pos w)) as L.
    rewrite floor_whole in L; whole; lra.
  - intros h a H Sum. unfold space_of_masses. destruct ClassicalDedekindReals.sig_not_dec as [Yes | No]; [| tauto].
    unfold countable_space. destruct (NNPP _ Yes). simpl.
    split; [exists a | apply is_series_unique]; revert Sum; apply is_series_ext; intro n;
      rewrite F, (Rabs_pos_eq (INR n)), floor_whole, ?Rabs_pos_eq; auto using pos_INR, integer_INR.
Qed.

Lemma scaled_series c (u v : nat -> R) (a b : R) : is_series u a -> (forall n, c * u n = v n) -> c * a = b ->
  is_series v b.
Proof. intros H Same <-. apply (is_series_ext _ _ _ Same), (is_series_scal_l c u a H). Qed.

Lemma exp_times s n : exp (s * INR n) = exp s ^ n.
Proof. now rewrite Rmult_comm, exp_multiple, power_INR. Qed.

Lemma geometric_range : forall (S : space) (f : R -> R) (p : R), geometric_law S f p -> 0 < p /\ p <= 1 /\ (forall w :
  R, 1 <= f w /\ integer (f w)).
Proof. intros S f p (P & H & _). tauto. Qed.

Lemma geometric_mass : forall (S : space) (f : R -> R) (k p : R), geometric_law S f p -> integer k -> 1 <= k -> expect
  S (fun w : R => ite (f w = k) 1 0) = p * (1 - p) ** (k - 1).
Proof.
  intros S f k p [_ H] I L. destruct (natural (k - 1)) as [n E]; [whole | lra |].
  rewrite E, power_INR. replace k with (INR n + 1) by lra. apply (one_mass _ _ _ _ n H).
Qed.

Lemma geometric_cdf : forall (S : space) (f : R -> R) (p t : R), geometric_law S f p -> integer t -> 0 <= t -> expect
  S (fun w : R => ite (f w <= t) 1 0) = 1 - (1 - p) ** t.
Proof.
  intros S f p t H. pose proof (proj1 (proj2 H)) as Range. revert t. apply from_zero.
  - rewrite power_zero. apply (mean_same S _ _ _ _ (mean_constant S 0)); [| ring]. intro w. destruct (Range w). events.
  - intros n I N IH. pose proof (geometric_mass S f (n + 1) p H) as Mass.
    eapply (mean_same S); [apply (mean_linear S 1);
      [apply (mean_event S (fun w => f w <= n)) | apply (mean_event S (fun w => f w = n + 1))] | |].
    + intro w. simpl. destruct (Range w) as [_ Whole]. apart (f w) n; events.
    + rewrite IH, Mass, power_next by (whole; lra). replace (n + 1 - 1) with n; ring.
Qed.

Lemma geometric_generating : forall (S : space) (f : R -> R) (p s : R), geometric_law S f p -> (1 - p) * exp s < 1 ->
  integrable S (fun w : R => exp (s * f w)) /\ expect S (fun w : R => exp (s * f w)) = p * exp s / (1 - (1 - p) * exp
  s).
Proof.
  intros S f p s (P & _ & H) L. apply (H (fun x => exp (s * x))); [left; apply exp_pos |]. pose proof (exp_pos s).
  eapply (scaled_series (p * exp s)); [apply (is_series_geom ((1 - p) * exp s)); rewrite Rabs_pos_eq; nra | | easy].
  intro n. unfold geometric_masses. rewrite Rmult_plus_distr_l, exp_plus, exp_times, Rmult_1_r, Rpow_mult_distr. ring.
Qed.

Lemma geometric_near p s : 0 < p <= 1 -> Rabs s < p -> (1 - p) * exp s < 1.
Proof.
  intros P L. assert (exp s * exp (- s) = 1) by (rewrite <- exp_plus, <- exp_0; f_equal; ring).
  pose proof (exp_tangent (- s)). pose proof (exp_pos s). pose proof (Rle_abs s). nra.
Qed.

Lemma geometric_cumulant S f p : geometric_law S f p ->
  forall s, Rabs s < p -> mean S (fun w => exp (s * f w)) (exp (ln (p * exp s / (1 - (1 - p) * exp s)))).
Proof.
  intros H s L. pose proof (proj1 H). apply geometric_near in L; [| easy]. pose proof (exp_pos s).
  rewrite exp_ln by (apply Rdiv_lt_0_compat; nra). now apply geometric_generating.
Qed.

Lemma geometric_finite : forall (S : space) (f : R -> R) (p q : R), geometric_law S f p -> 0 < q -> has_moment S f q.
Proof. intros S f p q H. apply (all_moments S f p (proj1 (proj1 H)) _ (geometric_cumulant _ _ _ H)). Qed.

Lemma geometric_moments : forall (S : space) (f : R -> R) (p : R), geometric_law S f p -> expect S f = 1 / p /\ expect
  S (fun w : R => f w ** 2) = (2 - p) / p ** 2 /\ expect S (fun w : R => f w ** 3) = (6 - 6 * p + p ** 2) / p ** 3 /\
  expect S (fun w : R => f w ** 4) = (24 - 36 * p + 14 * p ** 2 - p ** 3) / p ** 4.
Proof.
  intros S f p H. pose proof (proj1 H) as P. pose (u := fun s => / (1 - (1 - p) * exp s)).
  apply (four_moments S f p (proj1 P) _ u (fun s => u s ^ 2 - u s) (fun s => 2 * u s ^ 3 - 3 * u s ^ 2 + u s)
    (fun s => 6 * u s ^ 4 - 12 * u s ^ 3 + 7 * u s ^ 2 - u s) (geometric_cumulant _ _ _ H));
    unfold u; try (rewrite exp_0; powers; field; lra).
  intros s L%geometric_near; [| easy]. pose proof (exp_pos s).
  assert (0 < p * exp s * / (1 + - ((1 - p) * exp s))) by (apply Rdiv_lt_0_compat; nra). slopes.
Qed.

Lemma geometric_intro : forall (p : R), 0 < p -> p <= 1 -> geometric_law (geometric_space p) (fun w : R => floor (Rabs
  w) + 1) p.
Proof.
  intros p L U. split; [easy |]. apply masses_exist; whole; auto; unfold geometric_masses.
  - intro n. apply Rmult_le_pos, pow_le; lra.
  - eapply (scaled_series p); [apply (is_series_geom (1 - p)); events | easy | field; lra].
Qed.

Lemma exp_series x : is_series (fun n => x ^ n / INR (fact n)) (exp x).
Proof. generalize (is_exp_Reals x). apply is_series_ext. intro n. now rewrite pow_n_pow. Qed.

Lemma poisson_range : forall (S : space) (f : R -> R) (m : R), poisson_law S f m -> 0 < m /\ (forall w : R, 0 <= f w
  /\ integer (f w)).
Proof. intros S f m (M & H & _). tauto. Qed.

Lemma poisson_mass : forall (S : space) (f : R -> R) (k m : R), poisson_law S f m -> integer k -> 0 <= k -> expect S
  (fun w : R => ite (f w = k) 1 0) = exp (- m) * m ** k / factorial k.
Proof.
  intros S f k m [_ H] I L. destruct (natural k I L) as [n ->].
    rewrite power_INR, factorial_INR, <- (Rplus_0_r (INR n)).
  apply (one_mass _ _ _ _ n H).
Qed.

Lemma poisson_generating : forall (S : space) (f : R -> R) (m s : R), poisson_law S f m -> integrable S (fun w : R =>
  exp (s * f w)) /\ expect S (fun w : R => exp (s * f w)) = exp (m * (exp s - 1)).
Proof.
  intros S f m s (_ & _ & H). apply (H (fun x => exp (s * x))); [left; apply exp_pos |].
  apply (scaled_series (exp (- m)) _ _ _ _ (exp_series (m * exp s))); [| rewrite <- exp_plus; f_equal; ring].
  intro n. unfold poisson_masses, Rdiv. rewrite Rplus_0_r, exp_times, Rpow_mult_distr. ring.
Qed.

Lemma poisson_finite : forall (S : space) (f : R -> R) (m q : R), poisson_law S f m -> 0 < q -> has_moment S f q.
Proof. intros S f m q H. apply (all_moments S f 1 Rlt_0_1 _ (fun s _ => poisson_generating S f m s H)). Qed.

Lemma poisson_moments : forall (S : space) (f : R -> R) (m : R), poisson_law S f m -> expect S f = m /\ expect S (fun
  w : R => f w ** 2) = m + m ** 2 /\ expect S (fun w : R => f w ** 3) = m + 3 * m ** 2 + m ** 3 /\ expect S (fun w : R
  => f w ** 4) = m + 7 * m ** 2 + 6 * m ** 3 + m ** 4.
Proof.
  intros S f m H. pose (u := fun s => m * exp s).
  apply (four_moments S f 1 Rlt_0_1 _ u u u u (fun s _ => poisson_generating S f m s H));
    unfold u; try (rewrite exp_0; powers; ring). intros s _. slopes.
Qed.

Lemma poisson_intro : forall (m : R), 0 < m -> poisson_law (poisson_space m) (fun w : R => floor (Rabs w)) m.
Proof.
  intros m M. split; [easy |]. apply masses_exist; whole; intros; unfold poisson_masses; [| | ring].
  - left. apply Rdiv_lt_0_compat; [apply Rmult_lt_0_compat; auto using exp_pos, pow_lt | apply INR_fact_lt_0].
  - apply (scaled_series (exp (- m)) _ _ _ _ (exp_series m)); [intro; unfold Rdiv; ring |].
    rewrite <- exp_plus, <- exp_0. f_equal. ring.
Qed.

Lemma uniform_range : forall (S : space) (a b : R) (f : R -> R), uniform_law S f a b -> a < b /\ (forall w : R, a < f
  w /\ f w < b).
Proof. intros S a b f (L & H & _). now split. Qed.

Lemma uniform_mean S f a b (h G : R -> R) least : uniform_law S f a b -> (forall x, a < x < b -> least <= h x) ->
  (forall x, is_derive G x (h x * / (b - a))) -> (forall x, ex_derive h x) -> mean S (fun w => h (f w)) (G b - G a).
Proof.
  intros (L & _ & _ & H & _) Below D Smooth. apply (H h _ least); [intros; now apply Below |].
  apply finite_integral; auto. intro x. auto_derive. apply Smooth.
Qed.

Lemma uniform_power : forall (S : space) (a b : R) (f : R -> R) (n : R), uniform_law S f a b -> integer n -> 0 <= n ->
  expect S (fun w : R => f w ** n) = (b ** (n + 1) - a ** (n + 1)) / ((n + 1) * (b - a)).
Proof.
  intros S a b f n H I N. destruct (natural n I N) as [k ->]. rewrite <- S_INR, !power_INR. pose proof (proj1 H).
  pose proof (pos_INR k). set (c := Rabs a + Rabs b).
  eapply (mean_same S); [apply (uniform_mean S f a b (fun x => x ^ k) (fun x => x ^ Datatypes.S k / (INR (Datatypes.S
    k) * (b - a))) (- c ^ k) H) | |].
  - intros x X. assert (B : Rabs (x ^ k) <= c ^ k); [| events]. rewrite <- RPow_abs. apply pow_incr. unfold c. events.
  - intro x. rewrite S_INR. auto_derive; [easy |].
    change (match k with O => 1 | _ => INR k + 1 end) with (INR (Datatypes.S k)).
    rewrite S_INR. field. lra.
  - intro. now auto_derive.
  - intro. apply power_INR.
  - cbv beta. unfold Rdiv. ring.
Qed.

Lemma uniform_generating : forall (S : space) (a b : R) (f : R -> R) (s : R), uniform_law S f a b -> s <> 0 ->
  integrable S (fun w : R => exp (s * f w)) /\ expect S (fun w : R => exp (s * f w)) = (exp (s * b) - exp (s * a)) /
  (s * (b - a)).
Proof.
  intros S a b f s H N. pose proof (proj1 H).
  eapply (mean_same S); [apply (uniform_mean S f a b (fun x => exp (s * x)) (fun x => exp (s * x) / (s * (b - a))) 0 H)
    | easy |].
  - left. apply exp_pos.
  - intro. auto_derive; [easy | field; lra].
  - intro. now auto_derive.
  - cbv beta. unfold Rdiv. ring.
Qed.

Lemma uniform_cdf : forall (S : space) (a b : R) (f : R -> R) (t : R), uniform_law S f a b -> a <= t -> t <= b ->
  expect S (fun w : R => ite (f w <= t) 1 0) = (t - a) / (b - a).
Proof.
  intros S a b f t [_ H] L U. rewrite (below_point _ _ _ _ _ (fun x => x / (b - a)) t H); auto; intros.
  - unfold Rdiv. ring.
  - auto_derive; [easy | ring].
  - apply ex_derive_const.
Qed.

Lemma uniform_mass : forall (S : space) (a b : R) (f : R -> R) (k : R), uniform_law S f a b -> expect S (fun w : R =>
  ite (f w = k) 1 0) = 0.
Proof. intros S a b f k [_ H]. apply (no_atom _ _ _ _ _ k H). Qed.

Lemma exponential_is_gamma : forall (S : space) (f : R -> R) (r : R), exponential_law S f r -> gamma_law S f 1 r.
Proof.
  intros S f r [L H]. split; [lra |]. split; [easy |]. exists r. replace (1 - 1) with 0 by ring.
  replace (fun x => r * x ** 0 * exp (- r * x)) with (fun x => r * exp (- r * x)); [easy |].
  apply functional_extensionality. intro. rewrite power_zero. ring.
Qed.

Lemma exponential_cdf : forall (S : space) (f : R -> R) (r t : R), exponential_law S f r -> 0 <= t -> expect S (fun w
  : R => ite (f w <= t) 1 0) = 1 - exp (- r * t).
Proof.
  intros S f r t [_ H] L. rewrite (below_point _ _ _ _ _ (fun x => - exp (- r * x)) t H); simpl; auto; intros.
  - rewrite Rmult_0_r, exp_0. ring.
  - auto_derive; [easy | ring].
  - now auto_derive.
Qed.

Lemma gamma_range : forall (S : space) (a : R) (f : R -> R) (r : R), gamma_law S f a r -> 0 < a /\ 0 < r /\ (forall w
  : R, 0 < f w).
Proof. intros S a f r (A & L & c & H & _). repeat split; auto. intro w. apply H. Qed.

Lemma gamma_generating : forall (S : space) (a : R) (f : R -> R) (r s : R), gamma_law S f a r -> s < r -> integrable S
  (fun w : R => exp (s * f w)) /\ expect S (fun w : R => exp (s * f w)) = (r / (r - s)) ** a.
Proof.
  intros S a f r s (_ & L & c & _ & One & H & _) Below. set (u := (r - s) / r).
  assert (U : 0 < u) by (apply Rdiv_lt_0_compat; lra).
  apply (H (fun x => exp (s * x)) _ 0); [left; apply exp_pos |].
  replace (r / (r - s)) with (/ u) by (unfold u; field; lra). rewrite pow_exp, ln_Rinv by auto using Rinv_0_lt_compat.
  apply (stretched _ _ u _ U One). intros x X. rewrite !pow_exp, ln_mult by nra.
  replace (exp (s * x)) with (exp (a * - ln u) * exp (ln u) * exp ((a - 1) * ln u) * exp (s * x) * 1).
  - replace (- r * (u * x)) with (s * x + - r * x) by (unfold u; field; lra).
    rewrite Rmult_plus_distr_l, !exp_plus, exp_ln by easy. ring.
  - rewrite <- !exp_plus, Rmult_1_r. f_equal. ring.
Qed.

Lemma gamma_cumulant S f a r : gamma_law S f a r ->
  forall s, Rabs s < r -> mean S (fun w => exp (s * f w)) (exp (a * ln (r / (r - s)))).
Proof. intros H s L. rewrite <- pow_exp by (apply Rdiv_lt_0_compat; events). apply gamma_generating; events. Qed.

Lemma gamma_finite : forall (S : space) (a : R) (f : R -> R) (q r : R), gamma_law S f a r -> 0 < q -> has_moment S f
  q.
Proof. intros S a f q r H. apply (all_moments S f r (proj1 (proj2 H)) _ (gamma_cumulant _ _ _ _ H)). Qed.

Lemma gamma_moments : forall (S : space) (a : R) (f : R -> R) (r : R), gamma_law S f a r -> expect S f = a / r /\
  expect S (fun w : R => f w ** 2) = a * (a + 1) / r ** 2 /\ expect S (fun w : R => f w ** 3) = a * (a + 1) * (a + 2)
  / r ** 3 /\ expect S (fun w : R => f w ** 4) = a * (a + 1) * (a + 2) * (a + 3) / r ** 4.
Proof.
  intros S a f r H. pose proof (proj1 (proj2 H)) as L. pose (u := fun s => / (r - s)).
  apply (four_moments S f r L _ (fun s => a * u s) (fun s => a * u s ^ 2) (fun s => 2 * a * u s ^ 3)
    (fun s => 6 * a * u s ^ 4) (gamma_cumulant _ _ _ _ H)); unfold u; try (powers; field; lra).
  intros s Near. pose proof (Rle_abs s). assert (0 < r * / (r + - s)) by (apply Rdiv_lt_0_compat; lra). slopes.
Qed.

Lemma gamma_mass : forall (S : space) (a : R) (f : R -> R) (k r : R), gamma_law S f a r -> expect S (fun w : R => ite
  (f w = k) 1 0) = 0.
Proof. intros S a f k r (_ & _ & c & H). apply (no_atom _ _ _ _ _ k H). Qed.

Lemma normal_range : forall (S : space) (f : R -> R) (m v : R), normal_law S f m v -> 0 < v.
Proof. intros S f m v H. apply H. Qed.

Lemma normal_generating : forall (S : space) (f : R -> R) (m s v : R), normal_law S f m v -> integrable S (fun w : R
  => exp (s * f w)) /\ expect S (fun w : R => exp (s * f w)) = exp (m * s + v * s ** 2 / 2).
Proof.
  intros S f m s v (V & _ & One & H & _). apply (H (fun x => exp (s * x)) _ 0); [left; apply exp_pos |].
  apply (moved _ _ (- s * v) _ One). intro x. unfold Rdiv. rewrite <- !Rmult_assoc, <- !exp_plus. do 2 f_equal. powers.
    field. lra.
Qed.

Lemma normal_finite : forall (S : space) (f : R -> R) (m q v : R), normal_law S f m v -> 0 < q -> has_moment S f q.
Proof. intros S f m q v H. apply (all_moments S f 1 Rlt_0_1 _ (fun s _ => normal_generating S f m s v H)). Qed.

Lemma normal_moments : forall (S : space) (f : R -> R) (m v : R), normal_law S f m v -> expect S f = m /\ expect S
  (fun w : R => f w ** 2) = m ** 2 + v /\ expect S (fun w : R => f w ** 3) = m ** 3 + 3 * m * v /\ expect S (fun w : R
  => f w ** 4) = m ** 4 + 6 * m ** 2 * v + 3 * v ** 2.
Proof.
  intros S f m v H.
  apply (four_moments S f 1 Rlt_0_1 (fun s => m * s + v * s ^ 2 / 2) (fun s => m + v * s) (fun _ => v) (fun _ => 0)
    (fun _ => 0));
    try (powers; ring); intros s _; [| slopes].
  generalize (normal_generating S f m s v H). now powers.
Qed.

Lemma normal_mass : forall (S : space) (f : R -> R) (k m v : R), normal_law S f m v -> expect S (fun w : R => ite (f w
  = k) 1 0) = 0.
Proof. intros S f k m v [_ H]. apply (no_atom _ _ _ _ _ k H). Qed.

(* The sign u lets the antiderivative be reflected, which shows the symmetry about the mean. *)
Lemma normal_between S f m v u c d : normal_law S f m v -> u * u = 1 -> c <= d ->
  expect S (fun w => ite (c <= f w <= d) 1 0)
  = u / 2 * erf (u * (d - m) / sqrt (2 * v)) - u / 2 * erf (u * (c - m) / sqrt (2 * v)).
Proof.
  intros (V & _ & _ & _ & H) U L. apply H; try easy.
  assert (Root : 0 < sqrt (2 * v)) by (apply sqrt_lt_R0; lra). pose proof (sqrt_lt_R0 _ PI_RGT_0).
  apply (proper _ (fun x => u / 2 * erf (u * (x - m) / sqrt (2 * v)))); intro x; [| now auto_derive].
  evar_last; [apply is_derive_scal, (Derivatives.d_erf (u / sqrt (2 * v)) (fun x => u * (x - m) / sqrt (2 * v))) |].
  - unfold DefDerivatives.has_derivative. auto_derive; [easy | field; lra].
  - powers. replace (2 * PI * v) with (PI * (2 * v)) by ring. rewrite (sqrt_mult PI) by (pose proof PI_RGT_0; lra).
    replace (- (u * (x - m) / sqrt (2 * v)) ^ 2) with (u * u * (- (x - m) ^ 2 / (sqrt (2 * v) * sqrt (2 * v)))) by
      (field; lra).
    rewrite U, sqrt_sqrt, Rmult_1_l by lra. set (e := exp _). rewrite <- (Rmult_1_l (e / _)), <- U. field. lra.
Qed.

Lemma erf_origin u y : erf (u * 0 / y) = 0.
Proof. unfold erf. replace (u * 0 / y) with 0 by (unfold Rdiv; ring). rewrite RInt_point. apply Rmult_0_r. Qed.

Lemma normal_half S f m v : normal_law S f m v -> expect S (fun w => ite (f w <= m) 1 0) = 1 / 2.
Proof.
  intro H. apply (symmetric_half S f m); [apply integrable_of_moment, (normal_finite S f m 1 v H);
    lra | now apply normal_mass with m v |].
  intros r L. rewrite (normal_between S f m v (-1) (m - r) m), (normal_between S f m v 1 m (m + r)) by (easy || lra).
  replace (m - m) with 0 by ring. rewrite !erf_origin. replace (-1 * (m - r - m)) with (1 * (m + r - m)) by ring. lra.
Qed.

Lemma normal_cdf : forall (S : space) (f : R -> R) (m t v : R), normal_law S f m v -> expect S (fun w : R => ite (f w
  <= t) 1 0) = (1 + erf ((t - m) / sqrt (2 * v))) / 2.
Proof.
  intros S f m t v H. pose proof (mean_event S (fun w => f w <= m)) as Half. simpl in Half.
  rewrite (normal_half _ _ _ _ H) in Half. set (u := if Rle_dec m t then 1 else -1).
  pose proof (mean_event S (fun w => Rmin m t <= f w <= Rmax m t)) as Part. simpl in Part.
  rewrite (normal_between S f m v 1) in Part by (easy || events).
  pose proof (mean_event S (fun w => f w = Rmin m t)) as Point. simpl in Point.
    rewrite (normal_mass _ _ _ _ _ H) in Point.
  apply (mean_same S _ _ _ _ (mean_linear S u _ _ _ _ Part (mean_linear S (- u) _ _ _ _ Point Half))); unfold u.
  - events.
  - cases; replace (m - m) with 0 by ring; rewrite erf_origin, !Rmult_1_l; lra.
Qed.
