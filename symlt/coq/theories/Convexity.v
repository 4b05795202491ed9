(* The facts of convexity.facts. *)
From Coq Require Import Reals Lra Psatz List FunctionalExtensionality.
From Coquelicot Require Import Coquelicot.
From Symlt Require Import DefNumbers DefSums DefDerivatives Ranges.
Open Scope R_scope.

Definition below_chord (f : R -> R) x y :=
  forall t, 0 <= t -> t <= 1 -> f (t * x + (1 - t) * y) <= t * f x + (1 - t) * f y.
Definition convex_on (A : R -> Prop) (f : R -> R) := forall x y t, A x -> A y -> 0 <= t -> t <= 1 ->
  A (t * x + (1 - t) * y) /\ f (t * x + (1 - t) * y) <= t * f x + (1 - t) * f y.

Lemma share a b : 0 <= a -> 0 <= b -> 0 < a + b -> exists t, 0 <= t <= 1 /\ a = t * (a + b).
Proof.
  intros. exists (a / (a + b)). assert (a = a / (a + b) * (a + b)) by (field; lra). repeat split; auto; nra.
Qed.

Lemma convex_chord f x y z : below_chord f x y -> x <= z -> z <= y ->
  (y - x) * f z <= (y - z) * f x + (z - x) * f y /\ (x < y \/ f z = f x /\ f z = f y).
Proof.
  intros C L U. destruct (Rlt_le_dec x y).
  - split; auto. destruct (share (y - z) (z - x)) as (t & [T T'] & E); try lra.
    specialize (C t T T'). assert (Z : z = t * x + (1 - t) * y) by lra. rewrite Z. nra.
  - assert (x = z /\ y = z) as [-> ->] by lra. split; auto; lra.
Qed.

Lemma convex_tangent a f x y : below_chord f y x -> has_derivative f x a -> f x + a * (y - x) <= f y.
Proof.
  intros C D. apply Rnot_lt_le; intro N.
  assert (G : is_derive (fun t => f (t * y + (1 - t) * x)) 0 ((y - x) * a)).
  { apply (is_derive_comp f (fun t => t * y + (1 - t) * x)).
    - now replace (0 * y + (1 - 0) * x) with x by ring.
    - auto_derive; auto; ring. }
  apply is_derive_Reals in G. destruct (G (f x + a * (y - x) - f y)) as [[d P] E]; [lra |].
  assert (exists t, 0 < t <= 1 /\ t < d) as (t & T & S).
  { destruct (Rlt_le_dec 1 d); [exists 1 | exists (d / 2)]; lra. }
  specialize (E t). specialize (C t). rewrite Rplus_0_l in E. replace (0 * y + (1 - 0) * x) with x in E by ring.
  apply Rabs_def2 in E as [_ E]; [| lra | simpl; rewrite Rabs_pos_eq; lra].
  assert ((f (t * y + (1 - t) * x) - f x) / t <= f y - f x) by (apply Rle_div_l; lra). lra.
Qed.

Lemma convex_support A f u v z : convex_on A f -> A u -> A v -> u < z -> z < v ->
  exists s, forall y, A y -> f z + s * (y - z) <= f y.
Proof.
  intros C Au Av U V. set (slopes := fun s => exists x, A x /\ x < z /\ s = (f z - f x) / (z - x)).
  assert (B : forall y, A y -> z < y -> is_upper_bound slopes ((f y - f z) / (y - z))).
  { intros y Ay Y s (x & Ax & X & ->). destruct (convex_chord f x y z) as [H _]; try lra.
    { intros t ? ?. now apply C. }
    apply Rle_div_l; [lra |]. replace (_ * (z - x)) with ((f y - f z) * (z - x) / (y - z)) by (field; lra).
    apply Rle_div_r; lra. }
  destruct (completeness slopes) as (s & Upper & Least).
  { eexists. now apply (B v). } { eexists. now exists u. }
  exists s. intros y Ay. destruct (Rtotal_order y z) as [Y | [-> | Y]]; [| lra |].
  - assert (H : (f z - f y) / (z - y) <= s) by (apply Upper; now exists y). apply Rle_div_l in H; lra.
  - pose proof (Least _ (B y Ay Y)) as H. apply Rle_div_r in H; lra.
Qed.

Section Jensen.
  Variables (A : (R -> R) -> Prop) (L : (R -> R) -> R) (F : R -> R -> R) (g : R -> R) (a b : R).
  Hypothesis convex : forall f h t, A f -> A h -> 0 <= t -> t <= 1 ->
    A (fun i => t * f i + (1 - t) * h i) /\ L (fun i => t * f i + (1 - t) * h i) <= t * L f + (1 - t) * L h.
  Hypothesis inside : throughout a b (fun k => 0 <= g k /\ A (F k)).

  Lemma centre : exists p, (sum g a b = 0 \/ 0 < sum g a b /\ A p) /\
    (forall i, sum (fun k => g k * F k i) a b = sum g a b * p i) /\ sum g a b * L p <= sum (fun k => g k * L (F k)) a b.
  Proof.
    pose proof (throughout_list _ _ _ inside) as H. unfold sum. induction H as [| k l [G Ak] _ (p & S & V & W)]; simpl.
    { exists (fun _ => 0). repeat split; auto; intros; lra. }
    set (s := fold_right Rplus 0 (map g l)) in *. destruct S as [S | [S Ap]].
    - exists (F k). rewrite S in *. repeat split; [| intro i; rewrite V |]; try lra.
      destruct G; [right | left]; try split; auto; lra.
    - destruct (share (g k) s) as (t & [T T'] & E); try lra. destruct (convex _ _ t Ak Ap T T') as [Aq C].
      exists (fun i => t * F k i + (1 - t) * p i). assert (E' : s = (1 - t) * (g k + s)) by lra.
      repeat split; [right; split; auto; lra | intro i; rewrite V |].
      + rewrite E at 1. rewrite E' at 2. ring.
      + apply (Rmult_le_compat_l (g k + s)) in C; [| lra]. eapply Rle_trans; [apply C |].
        replace (_ * (t * _ + _)) with (t * (g k + s) * L (F k) + (1 - t) * (g k + s) * L p) by ring.
        rewrite <- E, <- E'. lra.
  Qed.

  Lemma jensen : 0 < sum g a b ->
    sum g a b * L (fun i => sum (fun k => g k * F k i) a b / sum g a b) <= sum (fun k => g k * L (F k)) a b.
  Proof.
    intro P. destruct centre as (p & _ & V & W). replace (fun i => _ / _) with p; auto.
    extensionality i. rewrite V. field. lra.
  Qed.
End Jensen.

Lemma jensen_sum A a b f g h : convex_on A f -> throughout a b (fun k => 0 <= g k /\ A (h k)) -> 0 < sum g a b ->
  sum g a b * f (sum (fun k => g k * h k) a b / sum g a b) <= sum (fun k => g k * f (h k)) a b.
Proof. intro C. apply (jensen (fun v => A (v 0)) (fun v => f (v 0)) (fun k _ => h k)). auto. Qed.

Lemma jensen_vectors (F : R -> R -> R) (L : (R -> R) -> R) a b g :
  (forall f h t, 0 <= t -> t <= 1 -> L (fun i => t * f i + (1 - t) * h i) <= t * L f + (1 - t) * L h) ->
  throughout a b (fun k => 0 <= g k) -> 0 < sum g a b ->
  sum g a b * L (fun i => sum (fun k => g k * F k i) a b / sum g a b) <= sum (fun k => g k * L (F k)) a b.
Proof. intros C G. apply (jensen (fun _ => True)); auto. intros k ? ? ?; auto. Qed.
