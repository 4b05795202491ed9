(* An integral is the increase of a primitive from its limit at one end to its limit at the other. *)
From Coq Require Import Reals Lra.
From Coquelicot Require Import Coquelicot.
From Symlt Require Import DefDerivatives DefLimits DefIntegrals Derivatives Neighbourhoods Limits.
Open Scope R_scope.

Definition primitive (f : R -> R) (U V : Rbar) (F : R -> R) : Prop :=
  forall x y, inside U V x -> inside U V y -> is_RInt f x y (F y - F x).

Lemma RInt_value (f : R -> R) x y (a b : R) : is_RInt f x y a -> a = b -> is_RInt f x y b.
Proof. now intros H <-. Qed.

Lemma RInt_once (f : R -> R) x y (a b : R) : is_RInt f x y a -> is_RInt f x y b -> a = b.
Proof. intros A B. now rewrite <- (is_RInt_unique _ _ _ _ A), <- (is_RInt_unique _ _ _ _ B). Qed.

Lemma RInt_from (f : R -> R) c x y (a b : R) : is_RInt f c x a -> is_RInt f c y b -> is_RInt f x y (b - a).
Proof.
  intros A%is_RInt_swap B. apply (RInt_value _ _ _ _ _ (is_RInt_Chasles _ _ _ _ _ _ A B)). unfold plus, opp; simpl.
    ring.
Qed.

Lemma primitive_from (f : R -> R) U V c : (forall x, inside U V x -> ex_RInt f c x) -> primitive f U V (RInt f c).
Proof. intros H x y X Y. apply (RInt_from f c); apply (RInt_correct f); auto. Qed.

Lemma primitive_exists (f : R -> R) U V :
  Rbar_lt U V -> (forall t, inside U V t -> continuous f t) -> exists F, primitive f U V F.
Proof.
  intros [c C]%inside_some H. exists (RInt f c). apply primitive_from. intros x X. apply (ex_RInt_continuous f).
  eauto using inside_between.
Qed.

Lemma primitive_of_derivative f U V g :
  (forall t : R, Rbar_lt U t -> Rbar_lt t V -> has_derivative g t (f t) /\ continuous f t) -> primitive f U V g.
Proof.
  intros H x y X Y. apply (is_RInt_derive g f); intros t T; destruct (inside_between _ _ _ _ _ X Y T); now apply H.
Qed.

Lemma inside_open U V x : inside U V x -> locally x (inside U V).
Proof. intros [A B]. apply filter_and; [now apply open_Rbar_gt | now apply open_Rbar_lt]. Qed.

Lemma primitive_derivative (f : R -> R) U V F x :
  primitive f U V F -> inside U V x -> continuous f x -> has_derivative F x (f x).
Proof.
  intros P X C. apply d_same with (fun t => F t - F x + F x); [|intro; ring].
  apply d_equal with (f x + 0); [|ring]. apply d_add; [|apply d_const].
  apply (is_derive_RInt f (fun t => F t - F x) x); [|easy]. generalize (inside_open _ _ _ X). apply filter_imp. auto.
Qed.

Lemma integral_in_order f U V a : Rbar_lt U V -> has_integral f U V a <-> is_RInt_gen f (from_above U) (from_below V) a.
Proof.
  intro L. split; [|now left]. intros [[_ H]|[[-> _]|[M _]]]; [easy | |]; destruct (Rbar_lt_not_le _ _ L);
    auto using Rbar_le_refl, Rbar_lt_le.
Qed.

Lemma integral_intro f U V F (a b : R) : Rbar_lt U V -> primitive f U V F ->
  filterlim F (from_above U) (locally a) -> filterlim F (from_below V) (locally b) -> has_integral f U V (b - a).
Proof.
  rewrite !converges. intros L P A B. apply integral_in_order; [easy|]. intros Q [[e E] H].
  assert (Half : 0 < e / 2) by lra.
  apply (Filter_prod _ _ _ _ _ (filter_and _ _ (A _ Half) (above_inside _ _ L))
    (filter_and _ _ (B _ Half) (below_inside _ _ L))).
  intros x y [? X] [? Y]. exists (F y - F x); split; [now apply P|]. apply H, Rabs_lt_between'; simpl; lra.
Qed.

Lemma cauchy {F} (FF : ProperFilter F) (f : R -> R) :
  (forall e, 0 < e -> exists P, F P /\ forall u v, P u -> P v -> - e < f v - f u < e) -> exists a : R, filterlim f F
    (locally a).
Proof.
  intro H. apply (filterlim_locally_cauchy f). intros [e E]. destruct (H e E) as (P & A & B). exists P; split; [easy|].
  intros u v ? ?. now apply Rabs_lt_between, B.
Qed.

Lemma integral_elim f U V l : Rbar_lt U V -> has_integral f U V l ->
  exists F (a : R), primitive f U V F /\ filterlim F (from_above U) (locally a) /\ filterlim F (from_below V) (locally
    (a + l)).
Proof.
  intros L H%(integral_in_order _ _ _ _ L). assert (PU := above_proper _ _ L). assert (PV := below_proper _ _ L).
  destruct (inside_some _ _ L) as [c C].
  assert (P : primitive f U V (RInt f c)).
  { destruct (H _ filter_true) as [Q S A B I]. apply primitive_from. intros z Z.
    destruct (filter_ex _ (filter_and _ _ A (filter_and _ _ (above_inside _ _ (proj1 C)) (above_inside _ _ (proj1 Z)))))
      as (x & X & [_ ?] & [_ ?]).
    destruct (filter_ex _ (filter_and _ _ B (filter_and _ _ (below_inside _ _ (proj2 C)) (below_inside _ _ (proj2 Z)))))
      as (y & Y & [? _] & [? _]).
    destruct (I x y X Y) as (v & W & _). simpl in *.
    apply ex_RInt_Chasles with x; [apply ex_RInt_swap|]; (apply (ex_RInt_Chasles_1 f _ _ y); [lra | now exists v]). }
  revert P; generalize (RInt f c); intros F P.
  assert (Close : forall e, 0 < e -> exists Q S, from_above U Q /\ from_below V S /\
    forall x y, Q x -> S y -> l - e < F y - F x < l + e).
  { intros e E. destruct (H _ (locally_ball l (mkposreal e E))) as [Q S A B I].
    do 2 eexists; split; [|split]; [exact (filter_and _ _ A (above_inside _ _ L)) |
      exact (filter_and _ _ B (below_inside _ _ L)) |].
    intros x y [X X'] [Y Y']. destruct (I x y X Y) as (v & W & D). rewrite (RInt_once _ _ _ _ _ (P x y X' Y') W).
    now apply Rabs_lt_between'. }
  destruct (cauchy PU F) as [a A].
  { intros e E. destruct (Close (e / 2)) as (Q & S & A & [y Y]%filter_ex & I); [lra|]. exists Q; split; [easy|].
    intros u v X Z. generalize (I u y X Y) (I v y Z Y); lra. }
  exists F, a; split; [|split]; auto. apply converges. rewrite (converges F) in A. intros e E. assert (Half : 0 < e / 2)
    by lra.
  destruct (Close _ Half) as (Q & S & X & Y & I). destruct (filter_ex _ (filter_and _ _ X (A _ Half))) as (x & X' & ?).
  revert Y. apply filter_imp. intros y Y. generalize (I x y X' Y); lra.
Qed.

Lemma limit_once {F} (FF : ProperFilter F) (f : R -> R) (a b : R) :
  filterlim f F (locally a) -> filterlim f F (locally b) -> a = b.
Proof. intros A B. apply Rle_antisym; apply (limits_in_order FF f f); auto; apply filter_forall; intro; lra. Qed.

Lemma limit_shift {F} {FF : Filter F} (f g : R -> R) (a c : R) :
  filterlim f F (locally a) -> F (fun t => g t = f t + c) -> filterlim g F (locally (a + c)).
Proof.
  rewrite !converges. intros A H e E. generalize (filter_and _ _ H (A e E)). apply filter_imp. intros t [-> ?]. lra.
Qed.

(* Any primitive will do. *)
Lemma primitive_limits f U V F l : Rbar_lt U V -> has_integral f U V l -> primitive f U V F ->
  exists a : R, filterlim F (from_above U) (locally a) /\ filterlim F (from_below V) (locally (a + l)).
Proof.
  intros L (G & a & Q & A & B)%(integral_elim _ _ _ _ L) P. destruct (inside_some _ _ L) as [c C].
  assert (E : forall t, inside U V t -> F t = G t + (F c - G c)).
  { intros t T. generalize (RInt_once _ _ _ _ _ (P c t C T) (Q c t C T)). lra. }
  exists (a + (F c - G c)). replace (a + (F c - G c) + l) with (a + l + (F c - G c)) by ring.
  split; apply (limit_shift G); auto; apply (filter_imp _ _ E); auto using above_inside, below_inside.
Qed.

Lemma above_continuous (f : R -> R) (x : R) : continuous f x -> filterlim f (from_above x) (locally (f x)).
Proof. apply filterlim_filter_le_1, filter_le_within. Qed.

Lemma below_continuous (f : R -> R) (x : R) : continuous f x -> filterlim f (from_below x) (locally (f x)).
Proof. apply filterlim_filter_le_1, filter_le_within. Qed.

(* A function that is continuous on a closed interval has there the primitive of one that is continuous everywhere. *)
Lemma closed_primitive (f : R -> R) a b : a <= b -> (forall t, a <= t <= b -> continuous f t) ->
  exists G, (forall t, continuous G t) /\ (forall t, a <= t <= b -> has_derivative G t (f t)) /\
    forall x y, a <= x <= b -> a <= y <= b -> is_RInt f x y (G y - G x).
Proof.
  intros L C. set (clamp t := Rmax a (Rmin t b)).
  assert (K : forall t, a <= clamp t <= b /\ (a <= t <= b -> clamp t = t)).
  { intro t. unfold clamp, Rmax, Rmin. destruct (Rle_dec t b), Rle_dec; lra. }
  assert (E : forall t, continuous (fun t => f (clamp t)) t).
  { intro t. apply c_compose; [|apply C, K]. apply converges. intros e E. exists (mkposreal e E).
    intros s S%Rabs_lt_between'. unfold clamp, Rmax, Rmin. simpl in S.
    destruct (Rle_dec t b), (Rle_dec s b); repeat destruct Rle_dec; lra. }
  destruct (primitive_exists (fun t => f (clamp t)) m_infty p_infty I) as [G P]; [auto|].
  assert (D := fun t => primitive_derivative _ _ _ _ t P (conj I I) (E t)). exists G. split; [|split].
  - intro t. exact (c_of_derivative _ _ _ (D t)).
  - intros t T. apply (d_equal _ _ _ _ (D t)). f_equal. now apply K.
  - intros x y X Y. apply (is_RInt_ext (fun t => f (clamp t))); [|now apply P]. intros t T. f_equal. apply K.
    revert T. unfold Rmin, Rmax. destruct Rle_dec; lra.
Qed.

(* The Riemann integral of f reaches an end x if f is, up to x, a function g that is continuous at x too. *)
Lemma reach {Fl} (FF : ProperFilter Fl) (f g F : R -> R) w x (l : R) :
  (forall t, Rmin w x < t < Rmax w x -> f t = g t) -> (forall t, Rmin w x <= t <= Rmax w x -> continuous g t) ->
  Fl (fun t => Rmin w x < t < Rmax w x /\ is_RInt f w t (F t - F w)) -> filter_le Fl (locally x) ->
  filterlim F Fl (locally l) -> is_RInt f w x (l - F w).
Proof.
  intros E C P Fine T. destruct (closed_primitive g _ _ (Rmin_Rmax w x) C) as (G & K & _ & Q).
  assert (Same : forall t, Rmin w x <= t <= Rmax w x -> is_RInt f w t (G t - G w)).
  { intros t I. apply (is_RInt_ext g); [|apply Q; auto using Rmin_l, Rmax_l]. intros s S. symmetry. apply E.
    revert I S. unfold Rmin, Rmax. destruct (Rle_dec w x), Rle_dec; lra. }
  replace l with (G x + (F w - G w)); [eapply RInt_value; [apply Same; auto using Rmin_r, Rmax_r | ring]|].
  apply (limit_once FF F); [|easy]. apply (limit_shift G); [exact (filterlim_filter_le_1 _ Fine (K x))|].
  revert P. apply filter_imp. intros t [I H]. generalize (RInt_once _ _ _ _ _ H (Same t ltac:(lra))). lra.
Qed.
