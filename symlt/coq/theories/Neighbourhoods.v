(* The facts of neighbourhoods.facts. *)
From Coq Require Import Reals Lra Lia List Classical.
From Coquelicot Require Import Coquelicot.
From Symlt Require Import DefNumbers DefDerivatives DefLimits DefSums Tools Ranges Derivatives.
Open Scope R_scope.

Ltac weaken := unfold near; apply filter_imp.

Lemma near_real (A : R -> Prop) (x : R) : near A x <-> exists d, 0 < d /\ forall t, t <> x -> x - d < t < x + d -> A t.
Proof.
  split.
  - intros [[d D] H]. exists d; split; [easy|]. intros t N I. apply H; [apply Rabs_lt_between'|]; easy.
  - intros (d & D & H). exists (mkposreal d D). intros t I N. apply H; [|apply Rabs_lt_between']; easy.
Qed.

Lemma near_all (A : R -> Prop) (U : Rbar) : (forall t : R, A t) -> near A U.
Proof. unfold near; apply filter_forall. Qed.

Lemma near_detach (A B : R -> Prop) (U : Rbar) : near (fun t => A t -> B t) U -> near A U -> near B U.
Proof. intros I H. generalize (filter_and _ _ I H). weaken; tauto. Qed.

Lemma near_some (A : R -> Prop) (U : Rbar) : near A U -> (exists t : R, A t).
Proof. apply (filter_ex (F := Rbar_locally' U)). Qed.

Lemma near_apart (x : R) : near (fun t => t <> x) (Finite x).
Proof. now exists (mkposreal 1 Rlt_0_1). Qed.

Lemma near_open (A : R -> Prop) (x : R) : near A (Finite x) -> near (fun t => near A (Finite t)) (Finite x).
Proof.
  intros (d & D & H)%near_real. apply near_real. exists d; split; [easy|]. intros t N I. apply near_real.
  exists (Rmin (Rabs (t - x)) (d - Rabs (t - x))). unfold Rmin, Rabs.
  destruct Rcase_abs, Rle_dec; (split; [|intros; apply H]); lra.
Qed.

Lemma near_positive (f : R -> R) (x : R) : continuous f x -> 0 < f x -> near (fun t => 0 < f t) (Finite x).
Proof. intros C P. destruct (C _ (open_gt 0 _ P)) as [d H]. exists d. intros t I _. now apply H. Qed.

Lemma near_each (U : Rbar) (Z : R -> R -> Prop) (a b : R) :
  (forall k : R, integer k -> a <= k -> k <= b -> near (fun t => (Z k) t) U) -> near (fun t => forall k : R, integer k
  -> a <= k -> k <= b -> (Z k) t) U.
Proof.
  intro H. apply (near_detach (fun t => List.Forall (fun k => Z k t) (integers_between a b))).
  - apply near_all. intros t F k I L R. rewrite Forall_forall in F. now apply F, in_between.
  - assert (N : forall k, In k (integers_between a b) -> near (Z k) U) by (intros k (? & ? & ?)%in_between; now apply
    H).
    induction (integers_between a b) as [|k l IH]; simpl in N; [now apply near_all|].
    generalize (filter_and _ _ (N k (or_introl eq_refl)) (IH (fun j J => N j (or_intror J)))). weaken. now constructor.
Qed.

Lemma near_beyond (a : R) : near (fun t => a < t) p_infty.
Proof. now exists a. Qed.

Lemma small_steps (A : R -> Prop) : near (fun t => A (1 / t)) p_infty <-> exists d, 0 < d /\ forall s, 0 < s < d -> A s.
Proof.
  split.
  - intros [M H]. assert (L := Rmax_l 1 M). assert (R := Rmax_r 1 M).
    exists (/ Rmax 1 M); split; [apply Rinv_0_lt_compat; lra|]. intros s [P S].
    replace s with (1 / / s) by (field; lra). apply H. apply Rinv_lt_contravar in S; [|nra]. rewrite Rinv_inv in S; lra.
  - intros (d & D & H). exists (/ d). intros t T. assert (P := Rinv_0_lt_compat d D).
    assert (Q := Rinv_0_lt_compat t). apply H. apply Rinv_lt_contravar in T as I; [|nra]. rewrite Rinv_inv in I; lra.
Qed.

Lemma near_from_sides (A : R -> Prop) (x : R) :
  near (fun t => A (x + 1 / t)) p_infty -> near (fun t => A (x - 1 / t)) p_infty -> near A (Finite x).
Proof.
  intros (d & D & P)%(small_steps (fun s => A (x + s))) (e & E & Q)%(small_steps (fun s => A (x - s))).
  apply near_real. exists (Rmin d e); split; [now apply Rmin_pos|]. intros t N I.
  assert (L := Rmin_l d e). assert (R := Rmin_r d e). destruct (Rlt_dec x t).
  - replace t with (x + (t - x)) by ring. apply P; lra.
  - replace t with (x - (x - t)) by ring. apply Q; lra.
Qed.

Lemma near_to_sides (A : R -> Prop) (x : R) :
  near A (Finite x) -> near (fun t => A (x + 1 / t)) p_infty /\ near (fun t => A (x - 1 / t)) p_infty.
Proof.
  intros (d & D & H)%near_real.
  split; [apply (small_steps (fun s => A (x + s))) | apply (small_steps (fun s => A (x - s)))];
    exists d; (split; [easy|]); intros; apply H; lra.
Qed.

Lemma near_from_mirror (A : R -> Prop) : near (fun t => A (- t)) p_infty -> near A m_infty.
Proof. intros [M H]. exists (- M). intros t T. rewrite <- (Ropp_involutive t). apply H; lra. Qed.

Lemma near_to_mirror (A : R -> Prop) : near A m_infty -> near (fun t => A (- t)) p_infty.
Proof. intros [M H]. exists (- M). intros t T. apply H; lra. Qed.

Lemma d_local (a : R) (f g : R -> R) (x : R) :
  has_derivative g x a -> near (fun t => f t = g t) (Finite x) -> f x = g x -> has_derivative f x a.
Proof.
  intros D [d H] E. apply (is_derive_ext_loc g); [|exact D]. exists d. intros t I.
  destruct (Req_dec t x) as [->|N]; symmetry; auto.
Qed.

Lemma d_compose (a b : R) (f g : R -> R) (x : R) :
  has_derivative f x a -> has_derivative g (f x) b -> has_derivative (fun t => g (f t)) x (b * a).
Proof. apply d_chain. Qed.

Lemma d_whole_power (a : R) (f : R -> R) (n x : R) :
  has_derivative f x a -> integer n -> f x <> 0 \/ 0 <= n -> has_derivative (fun t => f t ** n) x (n * f x ** (n - 1) *
  a).
Proof.
  intros F I H. destruct (Req_dec (f x) 0) as [E|N].
  - destruct (natural n I) as [[|k] ->]; [tauto | |].
    + apply d_same with (fun _ => 1); [|intro; now rewrite power_INR].
      eapply d_equal; [apply d_const | simpl; ring].
    + apply d_natural_power; rewrite ?S_INR; [easy | | |ring];
        replace (INR k + 1 - 1) with (INR k) by ring; [apply integer_INR | apply pos_INR].
  - eapply d_equal; [apply d_integer_power; eassumption|]. destruct I as [z ->].
    rewrite <- (minus_IZR z 1), !power_IZR. unfold Z.sub. rewrite powerRZ_add by easy. simpl. now field.
Qed.

Lemma d_sum (F : R -> R -> R) (a b : R) (g : R -> R) (x : R) :
  (forall k : R, integer k -> a <= k -> k <= b -> has_derivative (fun t => (F k) t) x (g k)) -> has_derivative (fun t =>
  sum (fun k => (F k) t) a b) x (sum g a b).
Proof.
  intro H. unfold sum.
  assert (D : forall k, In k (integers_between a b) -> has_derivative (fun t => F k t) x (g k)).
  { intros k (? & ? & ?)%in_between. now apply H. }
  induction (integers_between a b) as [|k l IH]; simpl in *; [apply d_const | apply d_add; auto].
Qed.
