(* The expectation, indicators, bounds, moments and independence. *)
From Coq Require Import Reals Lra List Classical FunctionalExtensionality.
From Symlt Require Import DefNumbers DefSums DefVariables Tools Integers Exponential Ranges Sums Expectation.
Open Scope R_scope.

Lemma integrable_equal : forall (S : space) (f g : R -> R), integrable S f -> (forall w : R, f w = g w) -> integrable
  S g.
Proof. now intros S f g H ->%functional_extensionality. Qed.

Lemma expect_equal : forall (S : space) (f g : R -> R), (forall w : R, f w = g w) -> expect S f = expect S g.
Proof. now intros S f g ->%functional_extensionality. Qed.

Lemma expect_constant : forall (S : space) (c : R), integrable S (fun w : R => c) /\ expect S (fun w : R => c) = c.
Proof. apply space_constant. Qed.

Lemma expect_linear : forall (S : space) (c : R) (f g : R -> R), integrable S f -> integrable S g -> integrable S (fun
  w : R => c * f w + g w) /\ expect S (fun w : R => c * f w + g w) = c * expect S f + expect S g.
Proof. apply space_linear. Qed.

Lemma expect_le : forall (S : space) (f g : R -> R), integrable S f -> integrable S g -> (forall w : R, f w <= g w) ->
  expect S f <= expect S g.
Proof. intros S f g F G. apply (mean_le S); now apply mean_of. Qed.

Lemma expect_lt : forall (S : space) (f g : R -> R), integrable S f -> integrable S g -> (forall w : R, f w < g w) ->
  expect S f < expect S g.
Proof.
  intros S f g F%mean_of G%mean_of H. destruct (mean_linear S (-1) _ _ _ _ F G) as [I E].
  destruct (mean_le S _ _ _ _ F G) as [L | Same]; [intro; now left | easy |].
  destruct (mean_constant S 1) as [One Value]. rewrite (space_null S _ _ I One) in Value; try lra.
  intro w. specialize (H w). lra.
Qed.

Lemma expect_null : forall (S : space) (f g : R -> R), integrable S f -> integrable S g -> (forall w : R, 0 <= f w /\
  (f w = 0 -> g w = 0)) -> expect S f = 0 -> expect S g = 0.
Proof. apply space_null. Qed.

Lemma mean_sum S F a b : throughout a b (fun k => integrable S (F k)) ->
  mean S (fun w => sum (fun k => F k w) a b) (sum (fun k => expect S (F k)) a b).
Proof.
  intro H. each H; [apply mean_constant |].
  eapply mean_same; [apply (mean_linear S 1 _ _ _ _ (mean_of _ _ H) IHForall) | intro; simpl |]; ring.
Qed.

Lemma expect_sum : forall (F : R -> R -> R) (S : space) (a b : R), (forall k : R, integer k -> a <= k -> k <= b ->
  integrable S (F k)) -> expect S (fun w : R => sum (fun k : R => (F k) w) a b) = sum (fun k : R => expect S (F k)) a
  b.
Proof. intros F S a b H. now apply mean_sum. Qed.

Lemma quadratic_never_negative : forall (a b c : R), (forall t : R, 0 <= a * t ** 2 - 2 * b * t + c) -> b ** 2 <= a *
  c.
Proof.
  intros a b c H. assert (G : forall t, 0 <= a * t ^ 2 - 2 * b * t + c) by (intro t; generalize (H t); now powers).
  powers. clear H. pose proof (G 0). destruct (Rtotal_order a 0) as [A | [-> | A]].
  - set (t := 1 + c / - a). assert (- a * t = - a + c) by (unfold t; field; lra). assert (1 <= t) by nra.
    pose proof (G t). pose proof (G (- t)). nra.
  - destruct (Req_dec b 0) as [-> | B]; [lra |]. specialize (G ((c + 1) / (2 * b))).
    replace (2 * b * ((c + 1) / (2 * b))) with (c + 1) in G by now field. lra.
  - specialize (G (b / a)). replace b with (a * (b / a)) by (field; lra).
    replace b with (a * (b / a)) in G at 2 by (field; lra). nra.
Qed.

Ltac events := intros; cases; lra || tauto.

Lemma ite_indicator : forall (P : Prop) (x y : R), ite P x y = y + (x - y) * ite P 1 0.
Proof. events. Qed.

Lemma indicator_bounds : forall (P : Prop), 0 <= ite P 1 0 /\ ite P 1 0 <= 1.
Proof. events. Qed.

Lemma indicator_and : forall (P Q : Prop), ite (P /\ Q) 1 0 = ite P 1 0 * ite Q 1 0.
Proof. events. Qed.

Lemma indicator_or : forall (P Q : Prop), ite (P \/ Q) 1 0 = ite P 1 0 + ite Q 1 0 - ite P 1 0 * ite Q 1 0.
Proof. events. Qed.

Lemma indicator_implies : forall (P Q : Prop), ite (P -> Q) 1 0 = 1 - ite P 1 0 + ite P 1 0 * ite Q 1 0.
Proof. events. Qed.

Lemma indicator_lt : forall (x y : R), ite (x < y) 1 0 = 1 - ite (y <= x) 1 0.
Proof. events. Qed.

Lemma indicator_abs_le : forall (x y : R), ite (Rabs x <= y) 1 0 = ite (x <= y) 1 0 * ite (- x <= y) 1 0.
Proof. events. Qed.

Lemma indicator_le_abs : forall (x y : R), ite (y <= Rabs x) 1 0 = ite (y <= x \/ y <= - x) 1 0.
Proof. events. Qed.

Lemma indicator_equivalent : forall (P Q : Prop), (P -> Q) -> (Q -> P) -> ite P 1 0 = ite Q 1 0.
Proof. events. Qed.

Lemma indicator_within : forall (P Q : Prop), (P -> Q) -> ite P 1 0 * ite Q 1 0 = ite P 1 0.
Proof. events. Qed.

Lemma indicator_disjoint : forall (P Q : Prop), (P -> ~ Q) -> ite P 1 0 * ite Q 1 0 = 0.
Proof. events. Qed.

Lemma indicator_covering : forall (P Q : Prop), (~ P -> Q) -> ite P 1 0 * ite Q 1 0 = ite P 1 0 + ite Q 1 0 - 1.
Proof. events. Qed.

Lemma indicator_union : forall (A : R -> Prop) (P : Prop) (a b : R), ((forall k : R, integer k -> a <= k -> k <= b ->
  ~ A k) -> ~ P) -> ite P 1 0 <= sum (fun k : R => ite (A k) 1 0) a b.
Proof.
  intros A P a b H. assert (N : throughout a b (fun k => 0 <= ite (A k) 1 0)) by (intros k _ _ _; events).
  destruct (ite_cases P 1 0) as [[Yes ->] | [_ ->]]; [| now apply sum_nonneg].
  apply NNPP. intro Less. apply H; [| easy]. intros k I L U K.
  pose proof (term_le_sum _ _ _ k N I L U) as T. simpl in T. now rewrite ite_yes in T.
Qed.

Lemma indicator_every : forall (A : R -> Prop) (a b : R), ite (forall k : R, integer k -> a <= k -> k <= b -> A k) 1 0
  = product (fun k : R => ite (A k) 1 0) a b.
Proof.
  intros A a b. destruct (ite_cases (throughout a b A) 1 0) as [[H E] | [H E]]; unfold throughout in E; rewrite E;
    clear E.
  - each H; [easy |]. rewrite <- IHForall. events.
  - assert (N : ~ Forall A (integers_between a b)).
    { intro F. apply H. intros k I L U. rewrite Forall_forall in F. now apply F, in_between. }
    clear H. any a b; [now destruct N |]. cases; [| ring]. rewrite <- IHl; [ring | auto].
Qed.

Lemma bounded_constant : forall (c : R), is_bounded (fun w : R => c).
Proof. intro c. exists (Rabs c). now right. Qed.

Lemma bounded_between : forall (f g h : R -> R), is_bounded g -> is_bounded h -> (forall w : R, g w <= f w /\ f w <= h
  w) -> is_bounded f.
Proof.
  intros f g h [c G] [d H] B. exists (c + d). intro w. specialize (G w). specialize (H w). specialize (B w). events.
Qed.

Lemma bounded_range a b f : (forall w, a <= f w <= b) -> is_bounded f.
Proof. exact (bounded_between f _ _ (bounded_constant a) (bounded_constant b)). Qed.

Lemma range_bounded f : is_bounded f -> exists c, forall w, - c <= f w <= c.
Proof. intros [c H]. exists c. intro w. specialize (H w). events. Qed.

Lemma bounded_always : forall (f : R -> R), is_bounded (fun w : R => sin (f w)) /\ is_bounded (fun w : R => cos (f w))
  /\ is_bounded (fun w : R => atan (f w)) /\ is_bounded (fun w : R => tanh (f w)).
Proof.
  intro f. repeat split.
  - apply (bounded_range (-1) 1). intro. apply SIN_bound.
  - apply (bounded_range (-1) 1). intro. apply COS_bound.
  - apply (bounded_range (- PI / 2) (PI / 2)). intro w. pose proof (atan_bound (f w)). lra.
  - apply (bounded_range (-1) 1). intro w. pose proof (exp_pos (f w)). pose proof (exp_pos (- f w)).
    assert (tanh (f w) * cosh (f w) = sinh (f w)) by (unfold tanh, cosh; field; lra). unfold cosh, sinh in *. nra.
Qed.

Lemma bounded_unary : forall (f : R -> R), is_bounded f -> is_bounded (fun w : R => - f w) /\ is_bounded (fun w : R =>
  Rabs (f w)) /\ is_bounded (fun w : R => exp (f w)) /\ is_bounded (fun w : R => sqrt (f w)) /\ is_bounded (fun w : R
  => 1 / exp (f w)) /\ is_bounded (fun w : R => cosh (f w)).
Proof.
  intros f [c H]%range_bounded.
  assert (E : forall w, 0 < exp (f w) <= exp c /\ 0 < exp (- f w) <= exp c).
  { intro w. specialize (H w). repeat split; try apply exp_pos; apply exp_le; lra. }
  repeat split; [apply (bounded_range (- c) c) .. | apply (bounded_range 0 (exp c)) | apply (bounded_range 0 (sqrt c))
                | apply (bounded_range 0 (exp c)) | apply (bounded_range 0 (exp c))];
    intro w; specialize (H w); specialize (E w); rewrite <- ?exp_neg; unfold cosh; try (cases; lra).
  split; [apply sqrt_pos | now apply sqrt_le_1_alt].
Qed.

Lemma bounded_binary : forall (A : R -> Prop) (f g : R -> R), is_bounded f -> is_bounded g -> is_bounded (fun w : R =>
  f w + g w) /\ is_bounded (fun w : R => f w - g w) /\ is_bounded (fun w : R => f w * g w) /\ is_bounded (fun w : R =>
  Rmin (f w) (g w)) /\ is_bounded (fun w : R => Rmax (f w) (g w)) /\ is_bounded (fun w : R => ite (A w) (f w) (g w)).
Proof.
  intros A f g [c F]%range_bounded [d G]%range_bounded.
  repeat split; apply (bounded_range (- (c + d + c * d)) (c + d + c * d)); intro w;
    specialize (F w); specialize (G w); assert (0 <= c * d) by nra; cases; try lra.
  nra.
Qed.

Lemma bounded_product f g : is_bounded f -> is_bounded g -> is_bounded (fun w => f w * g w).
Proof. intros F G. apply (bounded_binary (fun _ => True) f g F G). Qed.

Lemma bounded_power : forall (f : R -> R) (y : R), is_bounded f -> 0 <= y -> is_bounded (fun w : R => f w ** y).
Proof.
  intros f y [c H] Y. exists (c ** y). intro w. eapply Rle_trans; [apply abs_power_le |].
  apply pow_le_base; auto using Rabs_pos.
Qed.

Lemma bounded_equal : forall (f g : R -> R), is_bounded f -> (forall w : R, f w = g w) -> is_bounded g.
Proof. now intros f g H ->%functional_extensionality. Qed.

Lemma bounded_quotient : forall (f g : R -> R), is_bounded f -> is_bounded (fun w : R => 1 / g w) -> is_bounded (fun w
  : R => f w / g w).
Proof. intros f g F G. apply (bounded_equal _ _ (bounded_product _ _ F G)). intro. unfold Rdiv. ring. Qed.

Lemma bounded_inverse : forall (c : R) (f : R -> R), 0 < c -> (forall w : R, c <= f w) -> is_bounded (fun w : R => 1 /
  f w).
Proof.
  intros c f C H. apply (bounded_range 0 (/ c)). intro w. specialize (H w). unfold Rdiv. rewrite Rmult_1_l.
  split; [left; apply Rinv_0_lt_compat; lra | now apply Rinv_le_contravar].
Qed.

Lemma bounded_decay : forall (f : R -> R), (forall w : R, f w <= 0) -> is_bounded (fun w : R => exp (f w)).
Proof.
  intros f H. apply (bounded_range 0 (exp 0)). intro w. split; [left; apply exp_pos | apply exp_le, H].
Qed.

Lemma bounded_log : forall (c : R) (f : R -> R), is_bounded f -> 0 < c -> (forall w : R, c <= f w) -> is_bounded (fun
  w : R => ln (f w)).
Proof.
  intros c f [d F]%range_bounded C H. apply (bounded_range (ln c) (ln d)). intro w.
  specialize (F w). specialize (H w). split; apply log_le; lra.
Qed.

Lemma bounded_family : forall (F : R -> R -> R) (a b : R), (forall k : R, integer k -> a <= k -> k <= b -> is_bounded
  (F k)) -> is_bounded (fun w : R => sum (fun k : R => (F k) w) a b) /\ is_bounded (fun w : R => product (fun k : R =>
  (F k) w) a b).
Proof.
  intros F a b H. split; each H; try apply bounded_constant; apply (bounded_binary (fun _ => True) _ _ H IHForall).
Qed.

Lemma among_sizes (F : R -> R -> R) a b (f : R -> R) w :
  (exists k, integer k /\ a <= k /\ k <= b /\ f w = F k w) ->
  Rabs (f w) <= Rabs (sum (fun k => Rabs (F k w)) a b).
Proof.
  intros (k & I & L & U & ->). eapply Rle_trans; [| apply Rle_abs].
  apply (term_le_sum a b (fun k => Rabs (F k w))); auto. intros j _ _ _. apply Rabs_pos.
Qed.

Lemma bounded_among : forall (F : R -> R -> R) (a b : R) (f : R -> R), (forall k : R, integer k -> a <= k -> k <= b ->
  is_bounded (F k)) -> (forall w : R, exists k : R, integer k /\ a <= k /\ k <= b /\ f w = (F k) w) -> is_bounded f.
Proof.
  intros F a b f H Among. destruct (bounded_family (fun k w => Rabs (F k w)) a b) as [[c B] _].
  - intros k I L U. now apply bounded_unary, H.
  - exists c. intro w. eapply Rle_trans; [apply among_sizes, Among | apply B].
Qed.

Lemma moment_of_integrable : forall (S : space) (f : R -> R), integrable S f -> has_moment S f 1.
Proof.
  intros S f H. split; [lra |]. apply (space_dominated S _ f H). intro. rewrite size_nonneg, power_one. lra.
Qed.

Lemma integrable_of_moment : forall (S : space) (f : R -> R), has_moment S f 1 -> integrable S f.
Proof. intros S f [_ H]. apply (space_dominated S _ _ H). intro. rewrite size_nonneg, power_one. lra. Qed.

Lemma moment_of_bounded : forall (S : space) (f : R -> R) (p : R), is_bounded f -> 0 < p -> has_moment S f p.
Proof.
  intros S f p B P. split; [easy |]. apply integrable_bounded, bounded_power; [now apply bounded_unary | lra].
Qed.

Lemma moment_lower : forall (S : space) (f : R -> R) (p q : R), has_moment S f q -> 0 < p -> p <= q -> has_moment S f
  p.
Proof.
  intros S f p q [Q F] P L. split; [easy |]. apply (below_sum S 1 _ _ _ F (proj1 (mean_constant S 1))). intro w.
  rewrite !size_nonneg, Rabs_R1. destruct (Rabs_pos (f w)) as [X | <-]; [| rewrite !zero_pow; lra].
  rewrite !pow_exp by easy. set (u := ln (Rabs (f w))). pose proof (exp_pos (q * u)). pose proof exp_0.
  destruct (Rle_or_lt u 0); [assert (exp (p * u) <= exp 0) | assert (exp (p * u) <= exp (q * u))];
    try (apply exp_le; nra); lra.
Qed.

Lemma moment_between : forall (S : space) (f g h : R -> R) (p : R), has_moment S g p -> has_moment S h p -> (forall w
  : R, g w <= f w /\ f w <= h w) -> has_moment S f p.
Proof.
  intros S f g h p G H B. apply (moment_larger S 1 _ _ _ _ G H); [lra |]. intro w. specialize (B w). events.
Qed.

Lemma moment_equal : forall (S : space) (f g : R -> R) (p : R), has_moment S f p -> (forall w : R, f w = g w) ->
  has_moment S g p.
Proof. now intros S f g p H ->%functional_extensionality. Qed.

Lemma moment_of_abs : forall (S : space) (f : R -> R) (p : R), has_moment S (fun w : R => Rabs (f w)) p -> has_moment
  S f p.
Proof. intros S f p H. apply (moment_larger S 1 _ _ _ _ H H); events. Qed.

Lemma moment_unary : forall (S : space) (f : R -> R) (p : R), has_moment S f p -> has_moment S (fun w : R => - f w) p
  /\ has_moment S (fun w : R => Rabs (f w)) p.
Proof. intros S f p H. split; apply (moment_larger S 1 _ _ _ _ H H); events. Qed.

Lemma moment_binary : forall (A : R -> Prop) (S : space) (f g : R -> R) (p : R), has_moment S f p -> has_moment S g p
  -> has_moment S (fun w : R => f w + g w) p /\ has_moment S (fun w : R => f w - g w) p /\ has_moment S (fun w : R =>
  Rmin (f w) (g w)) p /\ has_moment S (fun w : R => Rmax (f w) (g w)) p /\ has_moment S (fun w : R => ite (A w) (f w)
  (g w)) p.
Proof. intros A S f g p F G. repeat apply conj; try apply F; apply (moment_larger S 2 _ _ _ _ F G); events. Qed.

Lemma moment_scale : forall (S : space) (f g : R -> R) (p : R), is_bounded f -> has_moment S g p -> has_moment S (fun
  w : R => f w * g w) p.
Proof.
  intros S f g p [c F] G. apply (moment_larger S c _ _ _ _ G G); [eapply Rle_trans; [apply Rabs_pos | apply (F 0)] |].
  intro w. left. rewrite Rabs_mult. apply Rmult_le_compat_r; auto using Rabs_pos.
Qed.

Lemma moment_product : forall (S : space) (f g : R -> R) (p q r : R), has_moment S f q -> has_moment S g r -> p * (q +
  r) = q * r -> has_moment S (fun w : R => f w * g w) p.
Proof.
  intros S f g p q r [Q F] [R' G] E. assert (P : 0 < p) by nra. split; [easy |].
  apply (below_sum S 1 _ _ _ F G). intro w. rewrite !size_nonneg, Rabs_mult, power_product by auto using Rabs_pos.
  pose proof (pow_nonneg _ q (Rabs_pos (f w))) as A. pose proof (pow_nonneg _ r (Rabs_pos (g w))) as B.
  destruct (power_cases _ p (Rabs_pos (f w)) P) as [[_ ->] | [X ->]]; [lra |].
  destruct (power_cases _ p (Rabs_pos (g w)) P) as [[_ ->] | [Y ->]]; [lra |].
  rewrite <- exp_plus. rewrite pow_exp in A, B by easy. rewrite !pow_exp by easy.
  set (u := ln (Rabs (f w))) in *. set (v := ln (Rabs (g w))) in *.
  assert ((p * u + p * v) * (q + r) = r * (q * u) + q * (r * v)) by (transitivity (p * (q + r) * (u + v));
    [| rewrite E]; ring).
  destruct (Rle_or_lt (q * u) (r * v));
    [assert (exp (p * u + p * v) <= exp (r * v)) | assert (exp (p * u + p * v) <= exp (q * u))]; try lra;
    apply exp_le, (Rmult_le_reg_r (q + r)); nra.
Qed.

Lemma moment_power : forall (S : space) (f : R -> R) (p q y : R), has_moment S f q -> 0 < y -> p * y = q -> has_moment
  S (fun w : R => f w ** y) p.
Proof.
  intros S f p q y [Q F] Y <-. assert (P : 0 < p) by nra. split; [easy |]. apply (space_dominated S _ _ F). intro w.
  rewrite !size_nonneg, <- power_power by auto using Rabs_pos.
    apply pow_le_base; auto using Rabs_pos, abs_power_le; lra.
Qed.

Lemma moment_root : forall (S : space) (f : R -> R) (p q : R), has_moment S f q -> p = 2 * q -> has_moment S (fun w :
  R => sqrt (f w)) p.
Proof.
  intros S f p q H ->. assert (G : has_moment S (fun w => Rabs (f w) ** (1 / 2)) (2 * q)).
  { apply (moment_power S _ _ q); [now apply moment_unary | lra ..]. }
  apply (moment_larger S 1 _ _ _ _ G G); [lra |]. intro w. left.
  rewrite pow_half, !(Rabs_pos_eq (sqrt _)), Rmult_1_l by auto using Rabs_pos, sqrt_pos. apply sqrt_le_1_alt, Rle_abs.
Qed.

Lemma moment_of_power : forall (S : space) (f : R -> R) (p q y : R), has_moment S (fun w : R => f w ** y) q -> 0 < y
  -> integer y \/ (forall w : R, 0 <= f w) -> p = q * y -> has_moment S f p.
Proof.
  intros S f p q y [Q F] Y Either ->. split; [nra |]. apply (integrable_equal S _ _ F). intro w.
  rewrite <- power_power by auto using Rabs_pos. f_equal.
  destruct Either as [I | N]; [now apply abs_pow | now rewrite !Rabs_pos_eq by auto using pow_nonneg].
Qed.

Lemma moment_sum : forall (F : R -> R -> R) (S : space) (a b p : R), (forall k : R, integer k -> a <= k -> k <= b ->
  has_moment S (F k) p) -> 0 < p -> has_moment S (fun w : R => sum (fun k : R => (F k) w) a b) p.
Proof.
  intros F S a b p H P. each H; [apply moment_of_bounded; auto using bounded_constant |].
  apply (moment_binary (fun _ => True) S _ _ p H IHForall).
Qed.

Lemma moment_among : forall (F : R -> R -> R) (S : space) (a b : R) (f : R -> R) (p : R), (forall k : R, integer k ->
  a <= k -> k <= b -> has_moment S (F k) p) -> (forall w : R, exists k : R, integer k /\ a <= k /\ k <= b /\ f w = (F
  k) w) -> has_moment S f p.
Proof.
  intros F S a b f p H Among. destruct (Among 0) as (j & Ij & Lj & Uj & _). destruct (H j Ij Lj Uj) as [P _].
  assert (G : has_moment S (fun w => sum (fun k => Rabs (F k w)) a b) p).
  { apply (moment_sum (fun k w => Rabs (F k w))); [| easy]. intros k I L U. now apply moment_unary, H. }
  apply (moment_larger S 1 _ _ _ _ G G); [lra |]. intro w. left. rewrite Rmult_1_l. apply among_sizes, Among.
Qed.

Lemma determined_intro : forall (f g h : R -> R), (forall w : R, f w = h (g w)) -> determined f g.
Proof. intros f g h H x y E. now rewrite !H, E. Qed.

Lemma determined_elim : forall (f g : R -> R) (x y : R), determined f g -> g x = g y -> f x = f y.
Proof. intros f g x y H. apply H. Qed.

Lemma independent_product : forall (S : space) (f g : R -> R), independent S f g -> integrable S f -> integrable S g
  -> integrable S (fun w : R => f w * g w) /\ expect S (fun w : R => f w * g w) = expect S f * expect S g.
Proof. intros S f g H. now apply H. Qed.

Lemma independent_function : forall (S : space) (f g h : R -> R), independent S f g -> determined h f -> independent S
  g h.
Proof.
  intros S f g h H D u v Du Dv U V. eapply (mean_same S); [apply (H v u) | intro; simpl; ring | ring]; auto.
  intros x y E. now apply Dv, D.
Qed.

Lemma product_ones a b : product (fun _ => 1) a b = 1.
Proof. any a b; lra. Qed.

Lemma function_constant S c f : determined (fun _ => c) f /\ integrable S (fun _ => c).
Proof. split; [easy | apply space_constant]. Qed.

Lemma built_from_none : forall (F : R -> R -> R) (S : space) (a b : R), built_from S F a b (fun k : R => False) (fun w
  : R => 1).
Proof.
  intros F S a b. exists (fun _ _ => 1). split; [| split; [easy |]].
  - intros k _ _ _. apply function_constant.
  - now rewrite product_ones.
Qed.

Lemma built_from_more : forall (A : R -> Prop) (F : R -> R -> R) (S : space) (a b : R) (f g : R -> R) (j : R),
  mutually_independent S F a b -> built_from S F a b A f -> integer j -> a <= j -> j <= b -> ~ A j -> determined g (F
  j) -> integrable S g -> built_from S F a b (fun k : R => k = j \/ A k) (fun w : R => f w * g w) /\ integrable S (fun
  w : R => f w * g w) /\ expect S (fun w : R => f w * g w) = expect S f * expect S g.
Proof.
  intros A F S a b f g j H (G & Each & Ones & ->) I L U New D Ig.
  set (K := fun k => if Req_EM_T k j then g else G k).
  assert (Kj : K j = g) by (unfold K; now destruct Req_EM_T).
  assert (Kk : forall k, k <> j -> K k = G k) by (intro; unfold K; now destruct Req_EM_T).
  assert (All : functions_of S K F a b) by (intros k ? ? ?; unfold K; destruct (Req_EM_T k j) as [-> |]; auto).
  assert (E : forall w, product (fun k => G k w) a b * g w = product (fun k => K k w) a b).
  { intro w. symmetry. apply (product_update a b _ _ j); auto; [intros;
    now rewrite Kk | now rewrite Ones | now rewrite Kj]. }
  split.
  - exists K. split; [easy |]. split; [| now apply functional_extensionality]. intros k N. rewrite Kk; auto.
  - apply (mean_same S _ _ _ _ (H K All) E). destruct (H G Each) as [_ ->].
    apply (product_update a b _ _ j); auto; [intros; now rewrite Kk | | now rewrite Kj].
    rewrite Ones by easy. apply space_constant.
Qed.

Lemma family_product : forall (F G : R -> R -> R) (S : space) (a b : R), mutually_independent S F a b -> (forall k :
  R, integer k -> a <= k -> k <= b -> determined (G k) (F k) /\ integrable S (G k)) -> integrable S (fun w : R =>
  product (fun k : R => (G k) w) a b) /\ expect S (fun w : R => product (fun k : R => (G k) w) a b) = product (fun k :
  R => expect S (G k)) a b.
Proof. intros F G S a b H. apply H. Qed.

Lemma product_within a b c d f : (forall k, integer k -> c <= k -> k <= d -> a <= k <= b) ->
  product (fun k => ite (c <= k <= d) (f k) 1) a b = product f c d.
Proof.
  intro H. set (inside := fun k => if Rle_dec c k then if Rle_dec k d then true else false else false).
  assert (Inside : forall k, inside k = true <-> c <= k <= d) by (intro; unfold inside; repeat destruct Rle_dec; easy).
  transitivity (fold_right Rmult 1 (map f (filter inside (integers_between a b)))).
  - any a b; [easy |]. rewrite IHl. specialize (Inside a0).
    destruct (inside a0); simpl; cases; try ring; intuition easy.
  - assert (P : Permutation.Permutation (filter inside (integers_between a b)) (integers_between c d)).
    { apply Permutation.NoDup_Permutation; auto using NoDup_filter, distinct_between.
      intro k. rewrite filter_In, !in_between, Inside. specialize (H k). tauto. }
    unfold product. induction P; simpl; congruence || ring.
Qed.

Lemma family_function : forall (F G : R -> R -> R) (S : space) (a b c d : R), mutually_independent S F a b -> (forall
  k : R, integer k -> c <= k -> k <= d -> a <= k /\ k <= b /\ determined (G k) (F k)) -> mutually_independent S G c d.
Proof.
  intros F G S a b c d H Within K Each. set (L := fun k w => ite (c <= k <= d) (K k w) 1).
  assert (Two : forall k, c <= k <= d /\ L k = K k \/ ~ c <= k <= d /\ L k = fun _ => 1).
  { intro k. destruct (classic (c <= k <= d)); [left | right]; split; auto; apply functional_extensionality;
      intro; [now apply ite_yes | now apply ite_no]. }
  assert (Range : forall k, integer k -> c <= k -> k <= d -> a <= k <= b) by (intros k I C D; now destruct (Within k)).
  eapply (mean_same S); [apply (H L) | intro w; symmetry; now apply (product_within a b c d (fun k => K k w)) |].
  - intros k I _ _. destruct (Two k) as [[[C D] ->] | [_ ->]]; [| apply function_constant].
    destruct (Each k I C D) as [First ?], (Within k I C D) as (_ & _ & Second). split; [| easy].
    intros x y E. now apply First, Second.
  - rewrite <- (product_within a b c d) by easy. apply product_equal. intros k _ _ _.
    destruct (Two k) as [[? ->] | [? ->]]; [now rewrite ite_yes | rewrite ite_no by easy; apply space_constant].
Qed.

Lemma family_pair : forall (F : R -> R -> R) (S : space) (a b i j : R), mutually_independent S F a b -> integer i -> a
  <= i -> i <= b -> integer j -> a <= j -> j <= b -> i <> j -> independent S (F i) (F j).
Proof.
  intros F S a b i j H Ii Li Ui Ij Lj Uj N h k Dh Dk Ih Ik.
  destruct (built_from_more _ _ _ _ _ _ h i H (built_from_none F S a b)) as (B & _ & First); auto.
  destruct (built_from_more _ _ _ _ _ _ k j H B) as (_ & Second); auto; [intuition |].
  apply (mean_same S _ _ _ _ Second); [intro; ring |]. rewrite First, (proj2 (space_constant S 1)). ring.
Qed.

Lemma exp_of_sum : forall (a b : R) (f : R -> R), exp (sum f a b) = product (fun w : R => exp (f w)) a b.
Proof. intros a b f. any a b; [apply exp_0 | now rewrite exp_plus, IHl]. Qed.

Lemma same_law_symmetric : forall (S : space) (f g : R -> R), same_law S f g -> same_law S g f.
Proof. intros S f g H h Either. destruct (H h) as (? & ? & ?); intuition. Qed.

Lemma same_law_expect : forall (S : space) (f g h : R -> R), same_law S f g -> integrable S (fun w : R => h (g w)) ->
  integrable S (fun w : R => h (f w)) /\ expect S (fun w : R => h (f w)) = expect S (fun w : R => h (g w)).
Proof. intros S f g h H G. destruct (H h) as (? & ? & ?); auto. Qed.

Lemma expect_point_mass : forall (f : R -> R) (x : R), integrable (point_mass x) f /\ expect (point_mass x) f = f x.
Proof. easy. Qed.

Lemma expect_mixture : forall (S T : space) (f : R -> R) (p : R), 0 <= p -> p <= 1 -> integrable S f -> integrable T f
  -> integrable (mixture p S T) f /\ expect (mixture p S T) f = p * expect S f + (1 - p) * expect T f.
Proof. intros S T f p L U F G. split; [easy |]. simpl. now rewrite Rmin_right, Rmax_right. Qed.

Lemma independent_intro : forall (S : space) (f g : R -> R), (forall F : R -> R -> R, determined (fun w : R => (F 0)
  w) f -> determined (fun w : R => (F 1) w) g -> integrable S (fun w : R => (F 0) w * (F 1) w) /\ expect S (fun w : R
  => (F 0) w * (F 1) w) = expect S (fun w : R => (F 0) w) * expect S (fun w : R => (F 1) w)) -> independent S f g.
Proof.
  intros S f g H h k Dh Dk _ _. specialize (H (fun i => if Req_EM_T i 0 then h else k)). simpl in H.
  destruct (Req_EM_T 0 0), (Req_EM_T 1 0); try lra. now apply H.
Qed.

Lemma family_empty : forall (F : R -> R -> R) (S : space) (a b : R), b < a -> mutually_independent S F a b.
Proof.
  intros F S a b H G _. apply (mean_same S _ _ _ _ (mean_constant S 1)); intros; now rewrite product_empty.
Qed.

Lemma family_step : forall (F : R -> R -> R) (S : space) (a b c : R) (g : R -> R), mutually_independent S F a b ->
  integer c -> b + 1 = c -> independent S g (F c) -> (forall k : R, integer k -> a <= k -> k <= b -> determined (F k)
  g) -> mutually_independent S F a c.
Proof.
  intros F S a b c g H I Next Pair Before. destruct (Rle_or_lt a c) as [L | L]; [| now apply family_empty].
  intros G Each. destruct (Each c I L) as [Dc Ic]; [lra |].
  destruct (H G) as [Ib Eb]; [intros k ? ? ?; apply Each; auto; lra |].
  eapply (mean_same S); [apply (Pair (fun w => product (fun k => G k w) a b) (G c)); auto | |].
  - intros x y E. apply product_equal. intros k ? ? ?. apply Each; auto; [lra | now apply Before].
  - intro w. now apply (product_step a b c (fun k => G k w)).
  - rewrite Eb. symmetry. now apply (product_step a b c (fun k => expect S (G k))).
Qed.

Lemma same_law_intro : forall (S : space) (f g : R -> R), (forall h : R -> R, integrable S (fun w : R => h (f w)) /\
  integrable S (fun w : R => h (g w)) /\ expect S (fun w : R => h (f w)) = expect S (fun w : R => h (g w))) ->
  same_law S f g.
Proof. intros S f g H h _. apply H. Qed.
