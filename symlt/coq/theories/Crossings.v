(* The facts of crossings.facts. *)
From Coq Require Import Reals Lra Classical.
From Coquelicot Require Import Coquelicot.
From Symlt Require Import DefNumbers DefDerivatives DefLimits DefIntegrals Derivatives Neighbourhoods Limits.
Open Scope R_scope.

Definition crosses (U V : Rbar) (f : R -> R) : Prop :=
  forall s t : R, Rbar_lt U s -> s < t -> Rbar_lt t V -> f s <= 0 -> f t < 0.
Definition slope_inside (U V : Rbar) (f g : R -> R) : Prop :=
  forall t : R, Rbar_lt U t -> Rbar_lt t V -> has_derivative f t (g t).

Ltac order U V := solve [easy | lra | destruct U, V; simpl in *; (tauto || lra)].

Lemma falls U V f g (s t : R) : slope_inside U V f g -> Rbar_lt U s -> s < t -> Rbar_lt t V ->
  (forall u, s < u < t -> g u < 0) -> f t < f s.
Proof.
  intros D S L T N. destruct (mean_value s t f g L) as (u & A & B & E); [eapply c_of_derivative, D .. | intros; apply D
    |];
    try order U V. generalize (N u (conj A B)). clear - E L. nra.
Qed.

Lemma crossing_of_falling (U V : Rbar) (f g : R -> R) :
  (forall t : R, Rbar_lt U (Finite t) -> Rbar_lt (Finite t) V -> has_derivative f t (g t) /\ g t < 0) -> (forall s : R,
  forall t : R, Rbar_lt U (Finite s) -> s < t -> Rbar_lt (Finite t) V -> f s <= 0 -> f t < 0).
Proof.
  intros D s t S L T. enough (f t < f s) by lra. apply (falls U V f g); auto; [intro|]; intros; apply D; order U V.
Qed.

Lemma crossing_scaled (U V : Rbar) (f g h : R -> R) :
  (forall s : R, forall t : R, Rbar_lt U (Finite s) -> s < t -> Rbar_lt (Finite t) V -> g s <= 0 -> g t < 0) -> (forall
  t : R, Rbar_lt U (Finite t) -> Rbar_lt (Finite t) V -> 0 < h t /\ f t = h t * g t) -> (forall s : R, forall t : R,
  Rbar_lt U (Finite s) -> s < t -> Rbar_lt (Finite t) V -> f s <= 0 -> f t < 0).
Proof.
  intros C H s t S L T. destruct (H s) as [P E], (H t) as [Q F]; try order U V. rewrite E, F. specialize (C s t S L T).
    clear - C P Q.
  intro. assert (g t < 0) by (apply C; nra). nra.
Qed.

(* Once a function that starts out >= 0 is <= 0, it has begun to fall. *)
Lemma has_turned U V f g (a s t : R) : crosses U V g -> slope_inside U V f g ->
  tends (fun t => ite (Rbar_lt U t) (f t) a) U a -> 0 <= a -> Rbar_lt U s -> s < t -> Rbar_lt t V -> f s <= 0 -> g t <
    0.
Proof.
  intros C D A P S L T N. apply NNPP; intro M. enough (a < f s) by lra.
  apply (rising_strictly_above U a f g s A S); [eapply c_of_derivative, D; order U V|]. simpl. intros u I J.
  split; [apply D; order U V|]. apply Rnot_le_lt; intro. apply M, (C u); auto; lra.
Qed.

Lemma crossing_from_above (U V : Rbar) (a : R) (f g : R -> R) :
  (forall s : R, forall t : R, Rbar_lt U (Finite s) -> s < t -> Rbar_lt (Finite t) V -> g s <= 0 -> g t < 0) -> (forall
  t : R, Rbar_lt U (Finite t) -> Rbar_lt (Finite t) V -> has_derivative f t (g t)) -> tends (fun t => ite (Rbar_lt U
  (Finite t)) (f t) a) U (Finite a) -> 0 <= a -> (forall s : R, forall t : R, Rbar_lt U (Finite s) -> s < t -> Rbar_lt
  (Finite t) V -> f s <= 0 -> f t < 0).
Proof.
  intros C D A P s t S L T N. enough (f t < f s) by lra. apply (falls U V f g); auto. intros u [].
  apply (has_turned U V f g a s); auto. order U V.
Qed.

Lemma crossing_from_below (U V : Rbar) (b : R) (f g : R -> R) :
  (forall s : R, forall t : R, Rbar_lt U (Finite s) -> s < t -> Rbar_lt (Finite t) V -> - g s <= 0 -> - g t < 0) ->
  (forall t : R, Rbar_lt U (Finite t) -> Rbar_lt (Finite t) V -> has_derivative f t (g t)) -> tends (fun t => ite
  (Rbar_lt (Finite t) V) (f t) b) V (Finite b) -> b <= 0 -> (forall s : R, forall t : R, Rbar_lt U (Finite s) -> s < t
  -> Rbar_lt (Finite t) V -> f s <= 0 -> f t < 0).
Proof.
  intros C D B P s t S L T N. destruct (classic (exists u, s < u <= t /\ 0 <= g u)) as [(u & I & G)|None].
  - enough (f t < b) by lra. apply (rising_strictly_below V b f g t B T); [eapply c_of_derivative, D; order U V|].
    simpl. intros v J K. split; [apply D; order U V|]. enough (- g v < 0) by lra. apply (C u); order U V.
  - enough (f t < f s) by lra. apply (falls U V f g); auto. intros u I. apply Rnot_le_lt; intro. apply None. exists u;
    lra.
Qed.

Lemma positive_hump (U V : Rbar) (a b : R) (f g : R -> R) (x : R) :
  (forall s : R, forall t : R, Rbar_lt U (Finite s) -> s < t -> Rbar_lt (Finite t) V -> g s <= 0 -> g t < 0) -> (forall
  t : R, Rbar_lt U (Finite t) -> Rbar_lt (Finite t) V -> has_derivative f t (g t)) -> tends (fun t => ite (Rbar_lt U
  (Finite t)) (f t) a) U (Finite a) -> 0 <= a -> tends (fun t => ite (Rbar_lt (Finite t) V) (f t) b) V (Finite b) -> 0
  <= b -> Rbar_lt U (Finite x) -> Rbar_lt (Finite x) V -> 0 < f x.
Proof.
  intros C D A P B%limit_below Q X X'. apply Rnot_le_lt; intro N.
  assert (F : forall s t : R, x <= s < t -> Rbar_lt t V -> f t < f s).
  { intros s t [] T. apply (falls U V f g); auto; [order U V|]. intros u []. apply (has_turned U V f g a x); auto; order
    U V. }
  destruct (inside_some _ _ X') as (y & L & Y). simpl in L. assert (f y < f x) by (apply F; [lra | easy]).
  enough (b <= f y) by lra. apply (limits_in_order (below_proper _ _ Y) f (fun _ => f y) _ _ B (filterlim_const _)).
  generalize (below_inside _ _ Y). weaken. intros t [I J]. apply Rlt_le, F; simpl in I; [lra | easy].
Qed.
