(* The facts of limits.facts. *)
From Coq Require Import Reals Lra Lia Classical.
From Coquelicot Require Import Coquelicot.
From Symlt Require Import DefNumbers DefDerivatives DefLimits DefIntegrals Tools Integers Derivatives Neighbourhoods.
Open Scope R_scope.

Lemma before_finite (a b : R) : a < b -> Rbar_lt (Finite a) (Finite b).
Proof. easy. Qed.

Lemma lt_of_before (a b : R) : Rbar_lt (Finite a) (Finite b) -> a < b.
Proof. easy. Qed.

Lemma before_infinity (a : R) : Rbar_lt (Finite a) p_infty.
Proof. easy. Qed.

Lemma after_minus_infinity (a : R) : Rbar_lt m_infty (Finite a).
Proof. easy. Qed.

Lemma infinities_in_order : Rbar_lt m_infty p_infty.
Proof. easy. Qed.

Lemma nothing_after_infinity (U : Rbar) : ~ Rbar_lt p_infty U.
Proof. now destruct U. Qed.

Lemma nothing_before_minus_infinity (U : Rbar) : ~ Rbar_lt U m_infty.
Proof. now destruct U. Qed.

Lemma limit_value (U : Rbar) (a : R) (f : R -> R) : tends f U (Finite a) -> limit f U = a.
Proof. intro H. unfold limit. now rewrite (is_lim_unique _ _ _ H). Qed.

Lemma tends_unique (U V W : Rbar) (f : R -> R) : tends f U V -> tends f U W -> ~ Rbar_lt V W.
Proof. intros <-%is_lim_unique <-%is_lim_unique. apply Rbar_le_not_lt, Rbar_le_refl. Qed.

Lemma tends_near (U V : Rbar) (f g : R -> R) : tends f U V -> near (fun t => g t = f t) U -> tends g U V.
Proof. intros H E. apply (is_lim_ext_loc f); [|easy]. revert E. now weaken. Qed.

Lemma tends_of_continuous (f : R -> R) (x : R) : continuous f x -> tends f (Finite x) (Finite (f x)).
Proof. intro C. now apply is_lim_continuity, continuity_pt_filterlim. Qed.

Lemma tends_const (U : Rbar) (c : R) : tends (fun t => c) U (Finite c).
Proof. apply is_lim_const. Qed.

Lemma tends_id (U : Rbar) : tends (fun t => t) U U.
Proof. apply is_lim_id. Qed.

Lemma tends_add (U : Rbar) (a b : R) (f g : R -> R) :
  tends f U (Finite a) -> tends g U (Finite b) -> tends (fun t => f t + g t) U (Finite (a + b)).
Proof. apply is_lim_plus'. Qed.

Lemma tends_mul (U : Rbar) (a b : R) (f g : R -> R) :
  tends f U (Finite a) -> tends g U (Finite b) -> tends (fun t => f t * g t) U (Finite (a * b)).
Proof. intros F G. exact (is_lim_mult f g U a b F G I). Qed.

Lemma tends_continuous (U : Rbar) (a : R) (f g : R -> R) :
  tends f U (Finite a) -> continuous g a -> tends (fun t => g (f t)) U (Finite (g a)).
Proof. apply is_lim_comp_continuous. Qed.

Lemma tends_along (U V : Rbar) (f g : R -> R) : tends f U p_infty -> tends g p_infty V -> tends (fun t => g (f t)) U V.
Proof. intros F G P H. exact (F _ (G P H)). Qed.

(* Convergence along any filter, by epsilon. *)
Lemma converges {F : (R -> Prop) -> Prop} {FF : Filter F} (f : R -> R) (a : R) :
  filterlim f F (locally a) <-> forall e, 0 < e -> F (fun t => a - e < f t < a + e).
Proof.
  rewrite filterlim_locally. split.
  - intros H e E. generalize (H (mkposreal e E)). weaken. intro t. apply (Rabs_lt_between' (f t)).
  - intros H [e E]. generalize (H e E). weaken. intro t. apply (Rabs_lt_between' (f t)).
Qed.

Lemma tends_real f U (a : R) : tends f U a <-> forall e, 0 < e -> near (fun t => a - e < f t < a + e) U.
Proof. apply (converges (F := Rbar_locally' U)). Qed.

Lemma tends_bounded (U : Rbar) (f g : R -> R) :
  tends f U (Finite 0) -> (forall t : R, -1 <= g t /\ g t <= 1) -> tends (fun t => g t * f t) U (Finite 0).
Proof.
  rewrite !tends_real. intros F G e E. generalize (F e E). weaken. intros t T.
  destruct (G t), (Rle_dec 0 (f t)); nra.
Qed.

Lemma tends_positive (U : Rbar) (a : R) (f : R -> R) : tends f U (Finite a) -> 0 < a -> near (fun t => 0 < f t) U.
Proof. intros F P. exact (F _ (open_gt 0 a P)). Qed.

Lemma large_positive (U : Rbar) (f : R -> R) : tends f U p_infty -> near (fun t => 0 < f t) U.
Proof. intro F. apply (F (Rlt 0)). now exists 0. Qed.

Lemma large_mul (U : Rbar) (c : R) (f g : R -> R) :
  tends f U p_infty -> tends g U (Finite c) -> 0 < c -> tends (fun t => f t * g t) U p_infty.
Proof.
  intros F G P. assert (E : Rbar_mult p_infty c = p_infty) by now apply is_Rbar_mult_unique, is_Rbar_mult_p_infty_pos.
  rewrite <- E. apply is_lim_mult; [easy | easy | simpl; lra].
Qed.

Lemma large_neg (U : Rbar) (f : R -> R) : tends f U p_infty -> tends (fun t => - f t) U m_infty.
Proof. apply (is_lim_opp f U p_infty). Qed.

Lemma large_exp (U : Rbar) (f : R -> R) : tends f U p_infty -> tends (fun t => exp (f t)) U p_infty.
Proof. intro F. exact (tends_along _ _ _ _ F is_lim_exp_p). Qed.

Lemma large_log (U : Rbar) (f : R -> R) : tends f U p_infty -> tends (fun t => ln (f t)) U p_infty.
Proof. intro F. exact (tends_along _ _ _ _ F is_lim_ln_p). Qed.

Lemma small_exp (U : Rbar) (f : R -> R) : tends f U p_infty -> tends (fun t => exp (- f t)) U (Finite 0).
Proof. intros F%large_neg P H. exact (F _ (is_lim_exp_m P H)). Qed.

Lemma small_log (U : Rbar) (f : R -> R) : tends f U p_infty -> tends (fun t => ln (f t) / f t) U (Finite 0).
Proof. intro F. exact (tends_along _ _ _ _ F is_lim_div_ln_p). Qed.

Lemma atan_inverse (x : R) : 0 < x -> atan x = PI / 2 - atan (1 / x).
Proof. intro P. unfold Rdiv at 2. rewrite Rmult_1_l, atan_inv by easy. ring. Qed.

Lemma tends_from_sides (V : Rbar) (f : R -> R) (x : R) :
  tends (fun t => f (x + 1 / t)) p_infty V -> tends (fun t => f (x - 1 / t)) p_infty V -> tends f (Finite x) V.
Proof. intros F G P H. exact (near_from_sides (fun t => P (f t)) x (F P H) (G P H)). Qed.

Lemma tends_to_sides (V : Rbar) (f : R -> R) (x : R) :
  tends f (Finite x) V -> tends (fun t => f (x + 1 / t)) p_infty V /\ tends (fun t => f (x - 1 / t)) p_infty V.
Proof. intro F; split; intros P H; apply (near_to_sides (fun t => P (f t)) x (F P H)). Qed.

Lemma tends_from_mirror (V : Rbar) (f : R -> R) : tends (fun t => f (- t)) p_infty V -> tends f m_infty V.
Proof. intros F P H. exact (near_from_mirror (fun t => P (f t)) (F P H)). Qed.

Lemma tends_floor (V : Rbar) (f : R -> R) : tends f p_infty V -> tends (fun t => f (floor t)) p_infty V.
Proof.
  intros F P H. destruct (F P H) as [M large]. exists (M + 1). intros t T. apply large. pose proof (lt_floor t). lra.
Qed.

Lemma tends_to_mirror (V : Rbar) (f : R -> R) : tends f m_infty V -> tends (fun t => f (- t)) p_infty V.
Proof. intros F P H. exact (near_to_mirror (fun t => P (f t)) (F P H)). Qed.

Lemma derivative_as_limit (a : R) (f : R -> R) (x : R) :
  (has_derivative f x a -> tends (fun t => (f t - f x) / (t - x)) (Finite x) (Finite a)) /\ (tends (fun t => (f t - f x)
  / (t - x)) (Finite x) (Finite a) -> has_derivative f x a).
Proof.
  unfold has_derivative. rewrite is_derive_Reals, tends_real. split; intros H e E.
  - destruct (H e E) as [[d P] D]. apply near_real. exists d; split; [easy|]. intros t N I. apply Rabs_lt_between'.
    replace t with (x + (t - x)) at 1 by ring. apply D; [|apply Rabs_def1; simpl]; lra.
  - destruct (proj1 (near_real _ _) (H e E)) as (d & P & D). exists (mkposreal d P). intros h N I%Rabs_lt_between.
    apply Rabs_lt_between'. replace h with (x + h - x) at 2 4 by ring. apply D; simpl in I; lra.
Qed.

Lemma peano_first (c : R) (f : R -> R) :
  has_derivative f 0 c -> f 0 = 0 -> tends (fun t => f t / t ** 1) (Finite 0) (Finite c).
Proof.
  intros D%is_derive_Reals Z. apply tends_real. intros e E. destruct (D e E) as [[d P] H].
  apply near_real. exists d; split; [easy|]. intros t N I. powers. apply Rabs_lt_between'.
  replace (f t / t ^ 1) with ((f (0 + t) - f 0) / t) by (rewrite Rplus_0_l, Z; now field).
  apply H; [easy|]. apply Rabs_def1; simpl; lra.
Qed.

(* The mean value theorem for f(s) - q s^n, where q = f(t) / t^n. *)
Lemma peano_next (c : R) (f g : R -> R) (m n : R) :
  tends (fun t => g t / t ** m) (Finite 0) (Finite c) -> near (fun t => has_derivative f t (g t)) (Finite 0) ->
  continuous f 0 -> f 0 = 0 -> integer m -> 0 <= m -> n = m + 1 -> tends (fun t => f t / t ** n) (Finite 0) (Finite (c /
  n)).
Proof.
  rewrite !tends_real. intros G D C Z I M N e E.
  destruct (proj1 (near_real _ _) (filter_and _ _ (G e E) D)) as (d & P & H).
  apply near_real. exists d; split; [easy|]. intros t T0 T. set (q := f t / t ** n).
  assert (Pow : forall s, has_derivative (fun s => s ** n) s (n * s ** m * 1)).
  { intro s. apply (d_natural_power 1 (fun s => s)); auto using d_id. }
  set (k s := f s - q * s ** n). set (k' s := g s - q * (n * s ** m * 1)).
  assert (K : forall s, s <> 0 -> 0 - d < s < 0 + d -> has_derivative k s (k' s)).
  { intros s S0 S. apply d_sub; [now apply H | apply d_scale, Pow]. }
  assert (K0 : continuous k 0) by (apply c_sub; [easy | eapply c_of_derivative, d_scale, Pow]).
  assert (Kt := c_of_derivative _ _ _ (K t T0 T)). destruct (natural m I M) as [j ->]. rewrite <- S_INR in N.
  assert (Ends : k t = k 0).
  { unfold k, q. rewrite N, !power_INR, Z, pow_i by lia. field. now apply pow_nonzero. }
  assert (exists s, s <> 0 /\ 0 - d < s < 0 + d /\ k' s = 0) as (s & S0 & S & Flat).
  { destruct (Rlt_dec 0 t); [destruct (mean_value 0 t k k') as (s & ? & ? & ?) |
      destruct (mean_value t 0 k k') as (s & ? & ? & ?)]; auto; try lra; try (intros; apply K; lra);
      exists s; repeat split; nra. }
  destruct (H s S0 S) as [B _]. unfold k' in Flat. rewrite power_INR in *.
  replace (g s) with (q * n * s ^ j) in B by lra.
  replace (q * n * s ^ j / s ^ j) with (q * n) in B by (field; now apply pow_nonzero).
  rewrite S_INR in N. replace c with (c / n * n) in B by (field; lra). clearbody q. clear - B N M E.
  generalize dependent (c / n); intros. nra.
Qed.

Lemma continuous_patch (c : R) (f : R -> R) :
  tends f (Finite 0) (Finite c) -> continuous (fun t => ite (t = 0) c (f t)) 0.
Proof.
  intros F P. rewrite ite_yes by easy. intro H. destruct (F P H) as [d D]. exists d. intros t T.
  destruct (ite_cases (t = 0) c (f t)) as [[_ ->]|[N ->]]; [now apply locally_singleton | now apply D].
Qed.

Lemma patched_quotient (c : R) (f : R -> R) (n x : R) :
  f 0 = 0 -> integer n -> 0 < n -> f x = x ** n * ite (x = 0) c (f x / x ** n).
Proof.
  intros Z I P. destruct (natural n I) as [[|k] ->]; [lra | simpl in P; lra |]. rewrite power_INR.
  destruct (ite_cases (x = 0) c (f x / x ^ S k)) as [[-> ->]|[N ->]]; [simpl; lra|]. field. now apply pow_nonzero.
Qed.

(* The filters of one-sided limits. *)
Global Instance above_filter U : Filter (from_above U).
Proof. apply within_filter, Rbar_locally_filter. Qed.

Global Instance below_filter U : Filter (from_below U).
Proof. apply within_filter, Rbar_locally_filter. Qed.

Lemma above_near U P : from_above U P <-> near (fun t => Rbar_lt U t -> P t) U.
Proof.
  destruct U as [x| |]; try reflexivity. split; intros [d H]; exists d; intros t T; [intros _|intro L]; apply H; auto.
  simpl in L; lra.
Qed.

Lemma below_near U P : from_below U P <-> near (fun t => Rbar_lt t U -> P t) U.
Proof.
  destruct U as [x| |]; try reflexivity. split; intros [d H]; exists d; intros t T; [intros _|intro L]; apply H; auto.
  simpl in L; lra.
Qed.

Lemma patched_limit (A : R -> Prop) f U (a : R) (F : (R -> Prop) -> Prop) :
  (forall P, F P <-> near (fun t => A t -> P t) U) -> tends (fun t => ite (A t) (f t) a) U a <-> filterlim f F (locally
    a).
Proof.
  intro E. split; intros H P L; specialize (H P L); [apply E | apply E in H]; revert H;
    apply (filter_imp (F := Rbar_locally' U)); intro t; destruct (ite_cases (A t) (f t) a) as [[? ->]|[? ->]]; try
      tauto.
  intros _. now apply locally_singleton.
Qed.

Definition limit_above f U a := patched_limit (fun t => Rbar_lt U t) f U a _ (above_near U).
Definition limit_below f U a := patched_limit (fun t => Rbar_lt t U) f U a _ (below_near U).

Lemma above_point (x : R) P : from_above x P <-> exists d, 0 < d /\ forall t, x < t < x + d -> P t.
Proof. rewrite above_near, near_real. simpl. split; intros (d & D & H); exists d; split; auto; intros; apply H; lra.
  Qed.

Lemma below_point (x : R) P : from_below x P <-> exists d, 0 < d /\ forall t, x - d < t < x -> P t.
Proof. rewrite below_near, near_real. simpl. split; intros (d & D & H); exists d; split; auto; intros; apply H; lra.
  Qed.

Lemma above_real (a : R) (f : R -> R) (x : R) :
  (tends (fun t => f (x + 1 / t)) p_infty (Finite a) -> tends (fun t => ite (Rbar_lt (Finite x) (Finite t)) (f t) a)
  (Finite x) (Finite a)) /\ (tends (fun t => ite (Rbar_lt (Finite x) (Finite t)) (f t) a) (Finite x) (Finite a) -> tends
  (fun t => f (x + 1 / t)) p_infty (Finite a)).
Proof.
  rewrite limit_above. split; intros H P L; specialize (H P L).
  - apply (small_steps (fun s => P (f (x + s)))) in H as (d & D & H). apply above_point. exists d; split; [easy|].
    intros t T. replace t with (x + (t - x)) by ring. apply H; lra.
  - apply above_point in H as (d & D & H). apply (small_steps (fun s => P (f (x + s)))).
    exists d; split; [easy|]. intros; apply H; lra.
Qed.

Lemma below_real (a : R) (f : R -> R) (x : R) :
  (tends (fun t => f (x - 1 / t)) p_infty (Finite a) -> tends (fun t => ite (Rbar_lt (Finite t) (Finite x)) (f t) a)
  (Finite x) (Finite a)) /\ (tends (fun t => ite (Rbar_lt (Finite t) (Finite x)) (f t) a) (Finite x) (Finite a) -> tends
  (fun t => f (x - 1 / t)) p_infty (Finite a)).
Proof.
  rewrite limit_below. split; intros H P L; specialize (H P L).
  - apply (small_steps (fun s => P (f (x - s)))) in H as (d & D & H). apply below_point. exists d; split; [easy|].
    intros t T. replace t with (x - (x - t)) by ring. apply H; lra.
  - apply below_point in H as (d & D & H). apply (small_steps (fun s => P (f (x - s)))).
    exists d; split; [easy|]. intros; apply H; lra.
Qed.

Lemma above_infinite (a : R) (f : R -> R) :
  (tends (fun t => f (- t)) p_infty (Finite a) -> tends (fun t => ite (Rbar_lt m_infty (Finite t)) (f t) a) m_infty
  (Finite a)) /\ (tends (fun t => ite (Rbar_lt m_infty (Finite t)) (f t) a) m_infty (Finite a) -> tends (fun t => f (-
  t)) p_infty (Finite a)).
Proof.
  split; intro H; [apply tends_from_mirror in H | apply tends_to_mirror]; revert H; apply is_lim_ext;
    intro; now rewrite ite_yes.
Qed.

Lemma below_infinite (a : R) (f : R -> R) :
  (tends (fun t => f t) p_infty (Finite a) -> tends (fun t => ite (Rbar_lt (Finite t) p_infty) (f t) a) p_infty (Finite
  a)) /\ (tends (fun t => ite (Rbar_lt (Finite t) p_infty) (f t) a) p_infty (Finite a) -> tends (fun t => f t) p_infty
  (Finite a)).
Proof. split; apply is_lim_ext; intro; now rewrite ite_yes. Qed.

Definition inside (U V : Rbar) (t : R) : Prop := Rbar_lt U t /\ Rbar_lt t V.

Lemma inside_between U V x y t : inside U V x -> inside U V y -> Rmin x y <= t <= Rmax x y -> inside U V t.
Proof. unfold inside, Rmin, Rmax. destruct Rle_dec, U, V; simpl; lra. Qed.

Lemma inside_some U V : Rbar_lt U V -> exists t, inside U V t.
Proof.
  unfold inside. destruct U as [u| |], V as [v| |]; simpl; try tauto; intro;
    [exists ((u + v) / 2) | exists (u + 1) | exists (v - 1) | exists 0]; lra.
Qed.

Lemma above_inside U V : Rbar_lt U V -> from_above U (inside U V).
Proof. intro L. unfold from_above, from_below, within. generalize (open_Rbar_lt' U V L). weaken. now split. Qed.

Lemma below_inside U V : Rbar_lt U V -> from_below V (inside U V).
Proof. intro L. unfold from_above, from_below, within. generalize (open_Rbar_gt' V U L). weaken. now split. Qed.

Lemma above_interval U V P : Rbar_lt U V -> from_above U P -> exists w : R, Rbar_lt U w /\ forall t, inside U w t -> P
  t.
Proof.
  unfold inside. destruct U as [u| |]; [| now destruct V |]; intros _.
  - intros (d & D & H)%above_point. exists (u + d); simpl; split; [lra | easy].
  - intros [w H]. exists w; split; [easy|]. intros t [? ?]. now apply H.
Qed.

Lemma below_interval U V P : Rbar_lt U V -> from_below V P -> exists w : R, Rbar_lt w V /\ forall t, inside w V t -> P
  t.
Proof.
  unfold inside. destruct V as [v| |]; [| | now destruct U]; intros _.
  - intros (d & D & H)%below_point. exists (v - d); simpl; split; [lra | easy].
  - intros [w H]. exists w; split; [easy|]. intros t [? ?]. now apply H.
Qed.

Lemma above_proper U V : Rbar_lt U V -> ProperFilter (from_above U).
Proof.
  intro L. split; [|apply above_filter]. intros P (w & [t T]%inside_some & H)%(above_interval U V _ L); eauto.
Qed.

Lemma below_proper U V : Rbar_lt U V -> ProperFilter (from_below V).
Proof.
  intro L. split; [|apply below_filter]. intros P (w & [t T]%inside_some & H)%(below_interval U V _ L); eauto.
Qed.

Lemma limits_in_order {F} (FF : ProperFilter F) (f g : R -> R) (a b : R) :
  filterlim f F (locally a) -> filterlim g F (locally b) -> F (fun t => f t <= g t) -> a <= b.
Proof. intros A B H. exact (filterlim_le f g a b H A B). Qed.

(* A derivative on an open interval, and continuity at one end of it. *)
Lemma rising_inside U V f g (x y : R) :
  (forall t : R, Rbar_lt U t -> Rbar_lt t V -> has_derivative f t (g t) /\ 0 <= g t) ->
  inside U V x \/ U = x /\ continuous f x -> inside U V y \/ V = y /\ continuous f y -> x < y ->
  f x <= f y /\ ((forall t : R, Rbar_lt U t -> Rbar_lt t V -> 0 < g t) -> f x < f y).
Proof.
  intros D X Y L.
  assert (I : forall t, x < t -> t < y -> inside U V t).
  { intros t ? ?. split; [destruct X as [[X _]|[-> _]]; [destruct U|] | destruct Y as [[_ Y]|[-> _]]; [destruct V|]];
      simpl in *; lra. }
  assert (C : forall t, inside U V t -> continuous f t) by (intros t [? ?]; eapply c_of_derivative, D; easy).
  destruct (mean_value x y f g L) as (t & A & B & E); [destruct X as [|[]] | destruct Y as [|[]] | |]; auto.
  - intros t A B. apply D; now apply I.
  - destruct (I t A B) as [A' B']. split; [destruct (D t A' B') | intro P; specialize (P t A' B')]; nra.
Qed.

Lemma rising_above (U : Rbar) (a : R) (f g : R -> R) (x : R) :
  tends (fun t => ite (Rbar_lt U (Finite t)) (f t) a) U (Finite a) -> Rbar_lt U (Finite x) -> continuous f x -> (forall
  t : R, Rbar_lt U (Finite t) -> Rbar_lt (Finite t) (Finite x) -> has_derivative f t (g t) /\ 0 <= g t) -> a <= f x.
Proof.
  intros T%limit_above L C D. apply (limits_in_order (above_proper _ _ L) f (fun _ => f x) _ _ T (filterlim_const _)).
  generalize (above_inside _ _ L). weaken. intros t I. apply (rising_inside U x f g); auto. apply I.
Qed.

Lemma rising_below (U : Rbar) (a : R) (f g : R -> R) (x : R) :
  tends (fun t => ite (Rbar_lt (Finite t) U) (f t) a) U (Finite a) -> Rbar_lt (Finite x) U -> continuous f x -> (forall
  t : R, Rbar_lt (Finite x) (Finite t) -> Rbar_lt (Finite t) U -> has_derivative f t (g t) /\ 0 <= g t) -> f x <= a.
Proof.
  intros T%limit_below L C D. apply (limits_in_order (below_proper _ _ L) (fun _ => f x) f _ _ (filterlim_const _) T).
  generalize (below_inside _ _ L). weaken. intros t I. apply (rising_inside x U f g); auto. apply I.
Qed.

Lemma rising_strictly_above (U : Rbar) (a : R) (f g : R -> R) (x : R) :
  tends (fun t => ite (Rbar_lt U (Finite t)) (f t) a) U (Finite a) -> Rbar_lt U (Finite x) -> continuous f x -> (forall
  t : R, Rbar_lt U (Finite t) -> Rbar_lt (Finite t) (Finite x) -> has_derivative f t (g t) /\ 0 < g t) -> a < f x.
Proof.
  intros T L C D. destruct (inside_some _ _ L) as [y [A B]].
  assert (W : forall t : R, Rbar_lt U t -> Rbar_lt t x -> has_derivative f t (g t) /\ 0 <= g t).
  { intros t P Q. destruct (D t P Q). split; [easy | lra]. }
  apply Rle_lt_trans with (f y).
  - apply (rising_above U a f g y T A); [eapply c_of_derivative, D; easy|]. intros; apply W; simpl in *; auto; lra.
  - apply (rising_inside U x f g); unfold inside; auto. intros; now apply D.
Qed.

Lemma rising_strictly_below (U : Rbar) (a : R) (f g : R -> R) (x : R) :
  tends (fun t => ite (Rbar_lt (Finite t) U) (f t) a) U (Finite a) -> Rbar_lt (Finite x) U -> continuous f x -> (forall
  t : R, Rbar_lt (Finite x) (Finite t) -> Rbar_lt (Finite t) U -> has_derivative f t (g t) /\ 0 < g t) -> f x < a.
Proof.
  intros T L C D. destruct (inside_some _ _ L) as [y [A B]].
  assert (W : forall t : R, Rbar_lt x t -> Rbar_lt t U -> has_derivative f t (g t) /\ 0 <= g t).
  { intros t P Q. destruct (D t P Q). split; [easy | lra]. }
  apply Rlt_le_trans with (f y).
  - apply (rising_inside x U f g); unfold inside; auto. intros; now apply D.
  - apply (rising_below U a f g y T B); [eapply c_of_derivative, D; easy|]. intros; apply W; simpl in *; auto; lra.
Qed.
