(* The facts of integrals.facts. *)
From Coq Require Import Reals Lra.
From Coquelicot Require Import Coquelicot.
From Symlt Require Import DefNumbers DefDerivatives DefLimits DefIntegrals Tools.
From Symlt Require Import Derivatives Neighbourhoods Limits Primitives.
Open Scope R_scope.

Lemma amount_equal f U V a b : has_integral f U V a -> a = b -> has_integral f U V b.
Proof. now intros H <-. Qed.

Lemma ends_in_order (a b : R) : a <= b -> ~ Rbar_lt (Finite b) (Finite a).
Proof. simpl; lra. Qed.

Lemma integral_empty (U : Rbar) (f : R -> R) : has_integral f U U 0.
Proof. right; now left. Qed.

Lemma empty_zero f U a : has_integral f U U a -> a = 0.
Proof. intros [[L _]|[[_ H]|[L _]]]; try easy; destruct (Rbar_lt_not_eq _ _ L eq_refl). Qed.

Lemma integral_swap (U V : Rbar) (a : R) (f : R -> R) : has_integral f U V a -> has_integral f V U (- a).
Proof. unfold has_integral. rewrite Ropp_involutive. intros [H|[[-> ->]|H]]; auto using Ropp_0. Qed.

Lemma weak_order U V : ~ Rbar_lt V U -> Rbar_lt U V \/ U = V.
Proof. destruct (Rbar_total_order U V) as [[|]|]; tauto. Qed.

Lemma integral_once f U V a b : has_integral f U V a -> has_integral f U V b -> a = b.
Proof.
  assert (W : forall U V a b, Rbar_lt U V -> has_integral f U V a -> has_integral f U V b -> a = b).
  { clear. intros U V a b L (F & c & P & A & B)%(integral_elim _ _ _ _ L) H.
    destruct (primitive_limits _ _ _ _ _ L H P) as (d & A' & B').
    generalize (limit_once (above_proper _ _ L) _ _ _ A A') (limit_once (below_proper _ _ L) _ _ _ B B'). lra. }
  destruct (Rbar_total_order U V) as [[L| ->]|L]; [eauto | now intros ->%empty_zero ->%empty_zero |].
  intros A%integral_swap B%integral_swap. generalize (W _ _ _ _ L A B). lra.
Qed.

Lemma integral_value (U V : Rbar) (a : R) (f : R -> R) : has_integral f U V a -> integral f U V = a.
Proof. intro H. apply (iota_unique (V := R_CompleteNormedModule)); [|easy]. intros b B. exact (integral_once _ _ _ _ _ B
  H). Qed.

Lemma as_existence f U V a : has_integral f U V a -> has_integral f U V (integral f U V).
Proof. intro H. now rewrite (integral_value _ _ _ _ H). Qed.

Lemma integral_add (U V : Rbar) (a b : R) (f g : R -> R) :
  has_integral f U V a -> has_integral g U V b -> has_integral (fun t => f t + g t) U V (a + b).
Proof.
  destruct (Rbar_total_order U V) as [[L| ->]|L].
  - rewrite !integral_in_order by easy. apply (is_RInt_gen_plus f g).
  - intros ->%empty_zero ->%empty_zero. rewrite Rplus_0_r. apply integral_empty.
  - intros A%integral_swap B%integral_swap. do 2 right. split; [easy|]. rewrite integral_in_order in A, B by easy.
    rewrite Ropp_plus_distr. now apply (is_RInt_gen_plus f g).
Qed.

Lemma integral_scale (U V : Rbar) (a c : R) (f : R -> R) :
  has_integral f U V a -> has_integral (fun t => c * f t) U V (c * a).
Proof.
  intros [[L H]|[[-> ->]|[L H]]]; [left | right; left; split; [easy | ring] | do 2 right; rewrite Ropp_mult_distr_r];
    (split; [easy | now apply (is_RInt_gen_scal f c)]).
Qed.

Lemma integral_same (U V : Rbar) (a : R) (f g : R -> R) :
  has_integral f U V a -> ~ Rbar_lt V U -> (forall t : R, Rbar_lt U (Finite t) -> Rbar_lt (Finite t) V -> g t = f t) ->
  has_integral g U V a.
Proof.
  intros H [L| ->]%weak_order E; [|rewrite (empty_zero _ _ _ H); apply integral_empty].
  destruct (integral_elim _ _ _ _ L H) as (F & c & P & A & B). replace a with (c + a - c) by ring.
  apply (integral_intro _ _ _ F); auto. intros x y X Y. apply (is_RInt_ext f); [|auto]. intros t T. symmetry.
  apply E; apply (inside_between U V x y); auto; lra.
Qed.

(* An integral of a function that is not negative is at least its part from x to y. *)
Lemma integral_part f U V a x y : has_integral f U V a -> (forall t : R, Rbar_lt U t -> Rbar_lt t V -> 0 <= f t) ->
  inside U V x -> inside U V y -> RInt f x y <= a.
Proof.
  intros H N X Y. assert (L : Rbar_lt U V) by (destruct X; eapply Rbar_lt_trans; eassumption).
  destruct (integral_elim _ _ _ _ L H) as (F & c & P & A & B). rewrite (is_RInt_unique _ _ _ _ (P x y X Y)).
  assert (M : forall u v, inside U V u -> inside U V v -> u < v -> F u <= F v).
  { intros u v I J ?. enough (0 <= F v - F u) by lra. apply (is_RInt_ge_0 f u v); [lra | auto |]. intros t T.
    apply N; apply (inside_between U V u v); auto; rewrite Rmin_left, Rmax_right; lra. }
  enough (c <= F x /\ F y <= c + a) by lra. split.
  - apply (limits_in_order (above_proper _ _ L) F (fun _ => F x) _ _ A (filterlim_const _)).
    generalize (filter_and _ _ (above_inside _ _ L) (above_inside _ _ (proj1 X))). weaken. intros t (? & _ & ?); auto.
  - apply (limits_in_order (below_proper _ _ L) (fun _ => F y) F _ _ (filterlim_const _) B).
    generalize (filter_and _ _ (below_inside _ _ L) (below_inside _ _ (proj2 Y))). weaken. intros t (? & ? & _); auto.
Qed.

Lemma integral_nonneg (U V : Rbar) (a : R) (f : R -> R) :
  has_integral f U V a -> ~ Rbar_lt V U -> (forall t : R, Rbar_lt U (Finite t) -> Rbar_lt (Finite t) V -> 0 <= f t) -> 0
  <= a.
Proof.
  intros H [[x X]%inside_some| ->]%weak_order N; [|rewrite (empty_zero _ _ _ H); lra].
  generalize (integral_part _ _ _ _ x x H N X X). now rewrite RInt_point.
Qed.

Lemma integral_pos (U V : Rbar) (a : R) (f : R -> R) :
  has_integral f U V a -> Rbar_lt U V -> (forall t : R, Rbar_lt U (Finite t) -> Rbar_lt (Finite t) V -> continuous f t
  /\ 0 < f t) -> 0 < a.
Proof.
  intros H [x X]%inside_some N. destruct (inside_some _ _ (proj2 X)) as (y & L & Y').
  assert (Y : inside U V y) by (split; [apply Rbar_lt_trans with x; [apply X|] |]; easy).
  assert (M : forall t, x <= t <= y -> continuous f t /\ 0 < f t).
  { intros t T. apply N; apply (inside_between U V x y); auto; rewrite Rmin_left, Rmax_right; lra. }
  apply Rlt_le_trans with (RInt f x y); [apply RInt_gt_0; [easy | |]; intros; apply M; lra|].
  apply (integral_part _ U V); auto. intros; now apply Rlt_le, N.
Qed.

Lemma integral_join (U V W Y : Rbar) (a b : R) (f g h : R -> R) (x : R) :
  has_integral f U (Finite x) a -> has_integral f (Finite x) V b -> Rbar_lt U (Finite x) -> Rbar_lt (Finite x) V ->
  Rbar_lt W (Finite x) -> Rbar_lt (Finite x) Y -> (forall t : R, Rbar_lt W (Finite t) -> Rbar_lt (Finite t) (Finite x)
  -> f t = g t /\ continuous g t) -> (forall t : R, Rbar_lt (Finite x) (Finite t) -> Rbar_lt (Finite t) Y -> f t = h t
  /\ continuous h t) -> continuous g x -> continuous h x -> has_integral f U V (a + b).
Proof.
  intros A B L R L' R' Eg Eh Cg Ch.
  destruct (integral_elim _ _ _ _ L A) as (F & p & P & F0 & F1), (integral_elim _ _ _ _ R B) as (G & q & Q & G0 & G1).
  assert (PL := below_proper _ _ L). assert (PR := above_proper _ _ R).
  destruct (filter_ex _ (filter_and _ _ (below_inside _ _ L) (below_inside _ _ L'))) as (u & I & I' & Lu).
  destruct (filter_ex _ (filter_and _ _ (above_inside _ _ R) (above_inside _ _ R'))) as (v & J & Lv & J').
  simpl in Lu, Lv.
  assert (Left : is_RInt f u x (p + a - F u)).
  { assert (K : forall t, u <= t < x -> f t = g t /\ continuous g t) by (intros; apply Eg; destruct W; simpl in *; lra).
    apply (reach PL f g); rewrite ?Rmin_left, ?Rmax_right by lra; [intros; apply K; lra | | | apply filter_le_within |
      easy].
    - intros t [? [?| ->]]; [now apply K | easy].
    - generalize (filter_and _ _ (below_inside _ _ L) (below_inside u x Lu)). weaken. intros t []; auto. }
  assert (Right : is_RInt f v x (q - G v)).
  { assert (K : forall t, x < t <= v -> f t = h t /\ continuous h t) by (intros; apply Eh; destruct Y; simpl in *; lra).
    apply (reach PR f h); rewrite ?Rmin_right, ?Rmax_left by lra; [intros; apply K; lra | | | apply filter_le_within |
      easy].
    - intros t [[?| <-] ?]; [now apply K | easy].
    - generalize (filter_and _ _ (above_inside _ _ R) (above_inside x v Lv)). weaken. intros t []; auto. }
  assert (Fx := fun t T => RInt_from _ _ _ _ _ _ Left (P u t I T)).
  assert (Gx := fun t T => RInt_from _ _ _ _ _ _ Right (Q v t J T)).
  replace (a + b) with (q + b + - q - (p + - (p + a))) by ring.
  apply (integral_intro _ _ _ (RInt f x)); [exact (Rbar_lt_trans _ _ _ L R) | | |].
  - apply primitive_from. intros t [? ?]. destruct (Rtotal_order t x) as [|[->|]];
      [eexists; now apply Fx | apply ex_RInt_point | eexists; now apply Gx].
  - apply (limit_shift F); [easy|]. generalize (above_inside _ _ L). weaken. intros t T.
    rewrite (is_RInt_unique _ _ _ _ (Fx t T)). lra.
  - apply (limit_shift G); [easy|]. generalize (below_inside _ _ R). weaken. intros t T.
    rewrite (is_RInt_unique _ _ _ _ (Gx t T)). lra.
Qed.

Lemma antiderivative (U V : Rbar) (a b : R) (f g : R -> R) :
  (forall t : R, Rbar_lt U (Finite t) -> Rbar_lt (Finite t) V -> has_derivative g t (f t) /\ continuous f t) -> Rbar_lt
  U V -> tends (fun t => ite (Rbar_lt U (Finite t)) (g t) a) U (Finite a) -> tends (fun t => ite (Rbar_lt (Finite t) V)
  (g t) b) V (Finite b) -> has_integral f U V (b - a).
Proof. intros P%primitive_of_derivative L A%limit_above B%limit_below. now apply (integral_intro _ _ _ g). Qed.

Lemma closed_integral f (a b : R) G :
  a <= b -> primitive f a b G -> continuous G a -> continuous G b -> has_integral f a b (G b - G a).
Proof.
  intros [L| ->] P A B; [apply (integral_intro _ _ _ G); auto using above_continuous, below_continuous|].
  apply amount_equal with 0; [apply integral_empty | ring].
Qed.

Lemma antiderivative_closed (a b : R) (f g : R -> R) :
  (forall t : R, Rbar_lt (Finite a) (Finite t) -> Rbar_lt (Finite t) (Finite b) -> has_derivative g t (f t) /\
  continuous f t) -> a <= b -> continuous g a -> continuous g b -> has_integral f (Finite a) (Finite b) (g b - g a).
Proof. intros P%primitive_of_derivative L. now apply closed_integral. Qed.

Lemma antiderivative_converges (U V : Rbar) (c : R) (f g : R -> R) :
  (forall t : R, Rbar_lt U (Finite t) -> Rbar_lt (Finite t) V -> has_derivative g t (f t) /\ continuous f t) -> Rbar_lt
  U V -> has_integral f U V c -> (exists a : R, tends (fun t => ite (Rbar_lt U (Finite t)) (g t) a) U (Finite a)) /\
  (exists b : R, tends (fun t => ite (Rbar_lt (Finite t) V) (g t) b) V (Finite b)).
Proof.
  intros P%primitive_of_derivative L H. destruct (primitive_limits _ _ _ _ _ L H P) as (a & A & B).
  split; [exists a; now apply limit_above | exists (a + c); now apply limit_below].
Qed.

Lemma proper_integral (f : R -> R) (a b : R) :
  (forall t, Rmin a b <= t <= Rmax a b -> continuous f t) -> has_integral f a b (RInt f a b).
Proof.
  intro C. destruct (closed_primitive f _ _ (Rmin_Rmax a b) C) as (G & K & _ & P).
  rewrite (is_RInt_unique f a b (G b - G a)) by (apply P; auto using Rmin_l, Rmax_l, Rmin_r, Rmax_r).
  revert P. unfold Rmin, Rmax. destruct Rle_dec; intro P;
    [|replace (G b - G a) with (- (G a - G b)) by ring; apply integral_swap];
    (apply closed_integral; auto; [try lra ..| ]); try lra; intros x y [] []; apply P; simpl in *; lra.
Qed.

Lemma d_integral (U V : Rbar) (a : R) (f : R -> R) (x : R) :
  (forall t : R, Rbar_lt U (Finite t) -> Rbar_lt (Finite t) V -> continuous f t) -> Rbar_lt U (Finite a) -> Rbar_lt
  (Finite a) V -> Rbar_lt U (Finite x) -> Rbar_lt (Finite x) V -> has_derivative (fun t => integral f (Finite a) (Finite
  t)) x (f x).
Proof.
  intros C A A' X X'. assert (I : inside U V a) by easy. assert (J : inside U V x) by easy.
  assert (K : forall y, inside U V y -> forall t, Rmin a y <= t <= Rmax a y -> continuous f t).
  { intros y Y t T. apply C; now apply (inside_between U V a y). }
  apply (is_derive_RInt f _ a); [|auto]. generalize (inside_open _ _ _ J). weaken. intros y Y.
  rewrite (integral_value _ _ _ _ (proper_integral _ _ _ (K y Y))). apply (RInt_correct f), (ex_RInt_continuous f), K,
    Y.
Qed.

Lemma integral_proper (a b : R) (f : R -> R) :
  (forall t : R, Rbar_lt (Finite a) (Finite t) -> Rbar_lt (Finite t) (Finite b) -> continuous f t) -> a <= b ->
  continuous f a -> continuous f b -> has_integral f (Finite a) (Finite b) (integral f (Finite a) (Finite b)).
Proof.
  intros C L A B. eapply as_existence, proper_integral. rewrite Rmin_left, Rmax_right by easy.
  intros t [[?| <-] [?| ->]]; auto.
Qed.

(* Where |f| <= M g, the primitive of f changes by at most M times the change of the primitive of g. *)
Lemma dominated {Fl} (FF : ProperFilter Fl) U V (f g F G : R -> R) (r l : R) :
  (forall P, Fl P -> exists W Y, Fl (inside W Y) /\ forall t, inside W Y t -> P t) -> Fl (inside U V) ->
  primitive f U V F -> primitive g U V G -> (forall t, inside U V t -> 0 < g t) ->
  filterlim (fun t => f t / g t) Fl (locally r) -> filterlim G Fl (locally l) -> exists a : R, filterlim F Fl (locally
    a).
Proof.
  rewrite !converges. intros Convex I P Q Pos Ratio Lim. apply (cauchy FF). intros e E. set (M := Rabs r + 1).
  assert (R : - M + 1 <= r <= M - 1) by (unfold M, Rabs; destruct Rcase_abs; lra).
  assert (D : 0 < e / (2 * M)) by (apply Rdiv_lt_0_compat; lra).
  replace e with (2 * M * (e / (2 * M))) by (field; lra). revert D; generalize (e / (2 * M)); intros d D.
  destruct (Convex _ (filter_and _ _ I (filter_and _ _ (Ratio 1 Rlt_0_1) (Lim d D)))) as (W & Y & N & H).
  exists (inside W Y); split; [easy|].
  assert (S : forall u v, inside W Y u -> inside W Y v -> u <= v -> - (2 * M * d) < F v - F u < 2 * M * d).
  { intros u v A B L. destruct (H u A) as (A' & _ & ?), (H v B) as (B' & _ & ?). apply Rabs_lt_between.
    apply Rle_lt_trans with (M * (G v - G u)); [|nra].
    apply (norm_RInt_le f (fun t => M * g t) u v); auto; [|apply (is_RInt_scal g); auto]. intros t T.
    destruct (H t) as (K%Pos & ? & _); [apply (inside_between W Y u v); rewrite ?Rmin_left, ?Rmax_right; auto|].
    apply Rabs_le. replace (f t) with (f t / g t * g t) by (field; lra). generalize dependent (f t / g t); intros; nra.
      }
  intros u v A B. destruct (Rle_dec u v); [auto|]. generalize (S v u B A ltac:(lra)). lra.
Qed.

Lemma integrable_by_ratio U V (f g : R -> R) (a b c : R) : has_integral g U V c -> Rbar_lt U V ->
  (forall t, inside U V t -> continuous f t /\ 0 < g t) -> filterlim (fun t => f t / g t) (from_above U) (locally a) ->
  filterlim (fun t => f t / g t) (from_below V) (locally b) -> has_integral f U V (integral f U V).
Proof.
  intros H L C A B. destruct (integral_elim _ _ _ _ L H) as (G & l & Q & G0 & G1).
  destruct (primitive_exists f U V L) as [F P]; [apply C|]. assert (Pos := fun t T => proj2 (C t T)).
  destruct (dominated (above_proper _ _ L) U V f g F G a l) as [p F0]; auto using above_inside.
  { intros S (w & ?%above_inside & ?)%(above_interval U V _ L); eauto. }
  destruct (dominated (below_proper _ _ L) U V f g F G b (l + c)) as [q F1]; auto using below_inside.
  { intros S (w & ?%below_inside & ?)%(below_interval U V _ L); eauto. }
  exact (as_existence _ _ _ _ (integral_intro _ _ _ _ _ _ L P F0 F1)).
Qed.

Lemma integral_by_ratio (U V : Rbar) (a b c : R) (f g : R -> R) :
  has_integral g U V c -> Rbar_lt U V -> (forall t : R, Rbar_lt U (Finite t) -> Rbar_lt (Finite t) V -> continuous f t
  /\ continuous g t /\ 0 < g t) -> tends (fun t => ite (Rbar_lt U (Finite t)) (f t / g t) a) U (Finite a) -> tends (fun
  t => ite (Rbar_lt (Finite t) V) (f t / g t) b) V (Finite b) -> has_integral f U V (integral f U V).
Proof.
  intros H L C A%(limit_above (fun t => f t / g t)) B%(limit_below (fun t => f t / g t)).
  apply (integrable_by_ratio U V f g a b c); auto. intros t []; split; now apply C.
Qed.

Lemma slopes_in_order (f g : R -> R) a b : a <= b -> (forall t, a <= t <= b -> has_derivative f t (g t) /\ 0 <= g t) ->
  f a <= f b.
Proof. intros L H. apply (rising a b f g L); [eapply c_of_derivative, H | eapply c_of_derivative, H | intros; apply H];
  lra. Qed.

(* Half of the midpoint rule, for either sign s. Each of three functions of the radius is 0 at 0, and rises. *)
Lemma midpoint_half (G f g h : R -> R) s l m w : 0 <= w ->
  (forall t, m - w <= t <= m + w -> is_derive G t (f t) /\ is_derive f t (g t) /\ is_derive g t (h t) /\ l <= s * h t)
    ->
  l * w ^ 3 / 3 <= s * (G (m + w) - G (m - w) - 2 * w * f m).
Proof.
  intros W H.
  assert (Rises : forall p q : R -> R, p 0 = 0 -> (forall u, 0 <= u <= w -> has_derivative p u (q u) /\ 0 <= q u) ->
    forall u, 0 <= u <= w -> 0 <= p u).
  { intros p q Z D u I. rewrite <- Z. apply (slopes_in_order p q); [|intros; apply D]; lra. }
  set (p2 u := s * (g (m + u) - g (m + - u)) - 2 * l * u).
  set (p1 u := s * (f (m + u) + f (m + - u) - 2 * f m) - l * u ^ 2).
  set (p0 u := s * (G (m + u) - G (m + - u) - 2 * u * f m) - l * u ^ 3 / 3).
  assert (D : forall u, 0 <= u <= w -> has_derivative p0 u (p1 u) /\ has_derivative p1 u (p2 u) /\
    has_derivative p2 u (s * h (m + u) + s * h (m + - u) - 2 * l)).
  { intros u I. destruct (H (m + u)) as (A0 & A1 & A2 & _), (H (m + - u)) as (B0 & B1 & B2 & _); try lra.
    unfold has_derivative, p0, p1, p2. split; [|split]; (auto_derive; [repeat split; eexists; eassumption|]);
      repeat erewrite is_derive_unique by eassumption; field. }
  enough (0 <= p0 w) by (unfold p0, Rminus in *; lra).
  apply (Rises p0 p1); [unfold p0; rewrite Ropp_0; field | intros u I; split; [now apply D | revert u I] | lra].
  apply (Rises p1 p2); [unfold p1; rewrite Ropp_0, Rplus_0_r; ring | intros u I; split; [now apply D | revert u I]].
  eapply (Rises p2); [unfold p2; rewrite Ropp_0; ring | intros u I; split; [now apply D|]].
  destruct (H (m + u)), (H (m + - u)); lra.
Qed.

Lemma midpoint_rule (a b c : R) (f g h : R -> R) (r x y : R) :
  (forall t : R, a <= t -> t <= b -> has_derivative f t (g t) /\ has_derivative g t (h t)) -> (forall t : R, x <= t -> t
  <= y -> Rabs (h t - c) <= r) -> a <= x -> x <= y -> y <= b -> (c - r) * (y - x) ** 3 / 24 <= integral f (Finite a)
  (Finite y) - integral f (Finite a) (Finite x) - (y - x) * f ((x + y) / 2) /\ integral f (Finite a) (Finite y) -
  integral f (Finite a) (Finite x) - (y - x) * f ((x + y) / 2) <= (c + r) * (y - x) ** 3 / 24.
Proof.
  intros D Bound A L B.
  destruct (closed_primitive f a b) as (G & K & DG & P); [lra | intros t [T T2]; exact (c_of_derivative _ _ _ (proj1 (D
    t T T2))) |].
  assert (V : forall z : R, a <= z <= b -> integral f a z = G z - G a).
  { intros z Z. apply integral_value, closed_integral; auto; [lra|]. intros u v [] []; apply P; simpl in *; lra. }
  rewrite !V by lra. powers.
  assert (Half := fun s l => midpoint_half G f g h s l ((x + y) / 2) ((y - x) / 2) ltac:(lra)).
  replace ((x + y) / 2 + (y - x) / 2) with y in Half by field. replace ((x + y) / 2 - (y - x) / 2) with x in Half by
    field.
  split; [generalize (Half 1 (c - r)) | generalize (Half (-1) (- (c + r)))]; intro S; (lapply S; [lra|]);
    intros t [T T']; generalize (Bound t T T'); intros ?%Rabs_le_between'; (split; [apply DG | split; [|split]; try
      apply D]); lra.
Qed.

Lemma integral_split (U V : Rbar) (a : R) (f : R -> R) (x : R) :
  has_integral f U V a -> Rbar_lt U (Finite x) -> Rbar_lt (Finite x) V -> has_integral f U (Finite x)
  (integral f U (Finite x)) /\ has_integral f (Finite x) V (a - integral f U (Finite x)).
Proof.
  intros H A B. assert (X : inside U V x) by easy.
  destruct (integral_elim _ _ _ _ (Rbar_lt_trans _ _ _ A B) H) as (F & c & P & F0 & F1).
  assert (K : continuous F x).
  { apply (continuous_ext (fun z => F z - F x + F x)); [intro; simpl; ring |].
    apply (continuous_plus (fun z => F z - F x) (fun _ => F x)); [| apply continuous_const].
    apply (continuous_RInt_1 f x). generalize (inside_open _ _ _ X). apply filter_imp. auto. }
  assert (L : has_integral f U x (F x - c)).
  { apply (integral_intro _ _ _ F); eauto using below_continuous.
    intros u v [] []; apply P; split; eauto using Rbar_lt_trans. }
  rewrite (integral_value _ _ _ _ L). split; [easy |]. apply amount_equal with (c + a - F x); [| ring].
  apply (integral_intro _ _ _ F); eauto using above_continuous.
  intros u v [] []; apply P; split; eauto using Rbar_lt_trans.
Qed.

Lemma integral_parts (U V : Rbar) (a : R) (f : R -> R) (x : R) :
  has_integral f U V a -> Rbar_lt U (Finite x) -> Rbar_lt (Finite x) V -> continuous f x -> has_integral f U (Finite x)
  (integral f U (Finite x)) /\ has_integral f (Finite x) V (integral f (Finite x) V).
Proof. intros H A B _. destruct (integral_split _ _ _ _ _ H A B). eauto using as_existence. Qed.

(* f(c + k t) has the primitive F on (U, V), which t = (s - c) / k carries to (W, Y). *)
Lemma affine_primitive (f F : R -> R) c k U V W Y : k <> 0 -> (forall s, inside W Y s -> inside U V ((s - c) / k)) ->
  primitive (fun t => k * f (c + k * t)) U V F -> primitive f W Y (fun s => F ((s - c) / k)).
Proof.
  intros K M P x y X%M Z%M. specialize (P _ _ X Z).
  apply (is_RInt_ext (fun s => / k * (k * f (c + k * (/ k * s + - c / k))))).
  - intros s _. replace (c + _) with s by now field. simpl. now field.
  - apply (is_RInt_comp_lin (fun t => k * f (c + k * t))).
    replace (/ k * x + _) with ((x - c) / k) by now field. now replace (/ k * y + _) with ((y - c) / k) by now field.
Qed.

Lemma affine_integral (f : R -> R) c k U V W Y a : Rbar_lt U V -> Rbar_lt W Y -> k <> 0 ->
  has_integral (fun t => k * f (c + k * t)) U V a -> (forall s, inside W Y s -> inside U V ((s - c) / k)) ->
  let back s := (s - c) / k in
  (filterlim back (from_above W) (from_above U) -> filterlim back (from_below Y) (from_below V) -> has_integral f W Y a)
    /\
  (filterlim back (from_above W) (from_below V) -> filterlim back (from_below Y) (from_above U) -> has_integral f W Y (-
    a)).
Proof.
  intros L L' K (F & l & P & F0 & F1)%(integral_elim _ _ _ _ L) M back. apply (affine_primitive _ _ _ _ _ _ W Y K M) in
    P.
  split; intros A B; [apply amount_equal with (l + a - l) | apply amount_equal with (l - (l + a))]; try ring;
    apply (integral_intro _ _ _ _ _ _ L' P); eapply (filterlim_comp _ _ _ back F); eassumption.
Qed.

Lemma integral_rightward (a : R) (f : R -> R) (x : R) :
  has_integral (fun t => f (x + t)) (Finite 0) p_infty a -> has_integral f (Finite x) p_infty a.
Proof.
  intro H. refine (proj1 (affine_integral f x 1 0 p_infty x p_infty a I I _ _ _) _ _); [lra | | unfold inside; simpl;
    intros; lra | |].
  - apply (integral_same _ _ _ _ _ H); [easy|]. intros. now rewrite !Rmult_1_l.
  - intros P (d & D & N)%above_point. apply above_point. exists d; split; [easy|]. intros; apply N; lra.
  - intros P [M N]. exists (M + x). intros; apply N; [lra | easy].
Qed.

Lemma integral_leftward (a : R) (f : R -> R) (x : R) :
  has_integral (fun t => f (x - t)) (Finite 0) p_infty a -> has_integral f m_infty (Finite x) a.
Proof.
  intro H. apply amount_equal with (- (-1 * a)); [|ring].
  refine (proj2 (affine_integral f x (-1) 0 p_infty m_infty x _ I I _ _ _) _ _); [lra | | unfold inside; simpl; intros;
    lra | |].
  - apply (integral_same _ _ _ _ _ (integral_scale _ _ _ (-1) _ H)); [easy|]. intros. do 2 f_equal. ring.
  - intros P [M N]. exists (x - M). intros; apply N; [lra | easy].
  - intros P (d & D & N)%above_point. apply below_point. exists d; split; [easy|]. intros; apply N; lra.
Qed.

Lemma integral_stretched (a : R) (f : R -> R) (x y : R) :
  has_integral (fun t => (y - x) * f (x + (y - x) * t)) (Finite 0) (Finite 1) a -> x < y -> has_integral f (Finite x)
  (Finite y) a.
Proof.
  intros H L. assert (K : 0 < y - x) by lra.
  assert (Back : forall s u v, u * (y - x) < s - x < v * (y - x) -> u < (s - x) / (y - x) < v).
  { intros s u v []. split; [now apply Rlt_div_r | now apply Rlt_div_l]. }
  apply (affine_integral f x (y - x) 0 1 x y a Rlt_0_1 L); [lra | easy | intros s []; apply Back; simpl in *; lra | |].
  - intros P (d & D & N)%above_point. apply above_point. exists (d * (y - x)); split; [nra|]. intros; apply N, Back;
    lra.
  - intros P (d & D & N)%below_point. apply below_point. exists (d * (y - x)); split; [nra|]. intros; apply N, Back;
    lra.
Qed.
