(* The facts of linear.facts. *)
From Coq Require Import Reals Lra Lia Psatz List Classical FunctionalExtensionality.
From Coquelicot Require Import Coquelicot.
From Symlt Require Import DefNumbers DefSums DefMatrices Tools Integers Ranges Sums.
Open Scope R_scope.

Lemma same_values (L : (R -> R) -> R) f g : (forall k, f k = g k) -> L f = L g.
Proof. now intros ->%functional_extensionality. Qed.

Lemma delta_swap (i j : R) : ite (i = j) 1 0 = ite (j = i) 1 0.
Proof. destruct (Req_dec i j); [rewrite !ite_yes | rewrite !ite_no]; auto. Qed.

Lemma delta_move f (i j : R) : ite (i = j) 1 0 * f j = ite (i = j) 1 0 * f i.
Proof. destruct (Req_dec i j) as [-> | N]; [| rewrite ite_no]; auto; lra. Qed.

Lemma sum_delta a b f j : integer j -> a <= j -> j <= b -> sum (fun k => f k * ite (k = j) 1 0) a b = f j.
Proof.
  intros. rewrite (sum_except a b _ (fun _ => 0) j), sum_zero, ite_yes; auto; try lra.
  intros k N. rewrite ite_no; auto; lra.
Qed.

Lemma sum_associate (F : R -> R -> R) f g m n :
  sum (fun k => sum (fun j => f j * F j k) 1 m * g k) 1 n = sum (fun j => f j * sum (fun k => F j k * g k) 1 n) 1 m.
Proof.
  rewrite sum_swap. apply sum_equal; intros k _ _ _.
  rewrite Rmult_comm, <- sum_scale. apply sum_equal; intros j _ _ _; ring.
Qed.

Lemma sum_rotate (F G : R -> R -> R) m n :
  sum (fun i => sum (fun k => F i k * G k i) 1 n) 1 m = sum (fun k => sum (fun i => G k i * F i k) 1 m) 1 n.
Proof.
  rewrite (sum_exchange (fun i k => F i k * G k i)).
  apply sum_equal; intros k _ _ _. apply sum_equal; intros i _ _ _; ring.
Qed.

Lemma discriminant a b c : (forall t, 0 <= a + 2 * b * t + c * t ** 2) -> 0 <= a /\ 0 <= c /\ b * b <= a * c.
Proof.
  intro G. assert (H : forall t, 0 <= a + 2 * b * t + c * (t * t)) by (intro t; generalize (G t); powers; lra).
  assert (A : 0 <= a) by (generalize (H 0); lra).
  assert (C : 0 <= c).
  { apply Rnot_lt_le; intro N. set (t := 1 + a / - c).
    assert (0 <= a / - c) by (apply Rdiv_le_0_compat; lra).
    assert (c * t = c - a) by (unfold t; field; lra). assert (1 <= t) by (unfold t; lra).
    generalize (H t) (H (- t)). nra. }
  repeat split; auto. destruct C as [C | <-].
  - replace (a * c) with (b * b + c * (a + 2 * b * (- b / c) + c * (- b / c * (- b / c)))) by (field; lra).
    generalize (H (- b / c)). nra.
  - destruct (Req_dec b 0) as [-> | N]; [lra |]. generalize (H (- (a + 1) / (2 * b))).
    replace (2 * b * (- (a + 1) / (2 * b))) with (- (a + 1)) by now field. lra.
Qed.

Lemma discriminant_square a b c : (forall t, 0 <= a + 2 * b * t + c * t ** 2) -> b ** 2 <= a * c.
Proof. intros H%discriminant. powers. lra. Qed.

Lemma discriminant_roots a b c : (forall t, 0 <= a + 2 * b * t + c * t ** 2) -> Rabs b <= sqrt a * sqrt c.
Proof. intros (A & C & H)%discriminant. rewrite <- sqrt_mult, <- sqrt_Rsqr_abs by auto. now apply sqrt_le_1_alt. Qed.

Lemma discriminant_triangle a b c s : (forall t, 0 <= a + 2 * b * t + c * t ** 2) ->
  sqrt (a + 2 * b * s + c * s ** 2) <= sqrt a + Rabs s * sqrt c.
Proof.
  intro H. destruct (discriminant _ _ _ H) as (A & C & _). apply discriminant_roots in H.
  pose proof (sqrt_pos a). pose proof (sqrt_pos c). pose proof (Rabs_pos s).
  rewrite <- (sqrt_square (sqrt a + _)) by nra. apply sqrt_le_1_alt. powers.
  assert (b * s <= sqrt a * sqrt c * Rabs s) by (generalize (Rle_abs (b * s)); rewrite Rabs_mult; nra).
  rewrite <- (sqrt_sqrt a A) at 1. rewrite <- (sqrt_sqrt c C) at 1. rewrite <- pow2_abs. lra.
Qed.

Lemma norm_add f g n :
  sqrt (sum (fun k => (f k + g k) ** 2) 1 n) <= sqrt (sum (fun k => f k ** 2) 1 n) + sqrt (sum (fun k => g k ** 2) 1 n).
Proof.
  assert (E : forall t, sum (fun k => (f k + t * g k) ** 2) 1 n = sum (fun k => f k ** 2) 1 n
    + 2 * sum (fun k => f k * g k) 1 n * t + sum (fun k => g k ** 2) 1 n * t ** 2).
  { intro t. any 1 n; [lra |]. rewrite IHl. powers. ring. }
  rewrite (sum_equal 1 n _ (fun k => (f k + 1 * g k) ** 2)), E by (intros k _ _ _; f_equal; lra).
  eapply Rle_trans; [apply discriminant_triangle | rewrite Rabs_R1; lra].
  intro t. rewrite <- E. apply sum_nonneg; intros k _ _ _. powers. apply pow2_ge_0.
Qed.

Lemma norm_sum (F : R -> R -> R) a b n :
  sqrt (sum (fun k => sum (fun i => F i k) a b ** 2) 1 n) <= sum (fun i => sqrt (sum (fun k => F i k ** 2) 1 n)) a b.
Proof.
  unfold sum at 2 3. induction (integers_between a b); simpl.
  - rewrite sum_null, sqrt_0; [lra |]. intros k _ _ _. powers. lra.
  - eapply Rle_trans; [apply norm_add | now apply Rplus_le_compat_l].
Qed.

(* Gaussian elimination: fewer homogeneous equations than unknowns have a solution other than 0. *)
Definition over_list (f : R -> R) (l : list R) : R := fold_right Rplus 0 (map f l).

Lemma over_list_linear f g h c l : (forall k, In k l -> f k = g k + c * h k) ->
  over_list f l = over_list g l + c * over_list h l.
Proof. unfold over_list. induction l; simpl; intro H; [lra |]. rewrite IHl, H; auto. lra. Qed.

Lemma over_list_equal f g l : (forall k, In k l -> f k = g k) -> over_list f l = over_list g l.
Proof. intro H. rewrite (over_list_linear f g g 0); [lra |]. intros k ->%H. lra. Qed.

Lemma over_list_middle f l p m : over_list f (l ++ p :: m) = f p + over_list f (l ++ m).
Proof. unfold over_list. induction l; simpl; lra. Qed.

Lemma dependent (rows : list R) : forall (F : R -> R -> R) columns, NoDup columns -> (length rows < length columns)%nat ->
  exists v, (exists c, In c columns /\ v c <> 0) /\ forall r, In r rows -> over_list (fun c => F r c * v c) columns = 0.
Proof.
  induction rows as [| r rows IH]; intros F columns D L.
  { exists (fun _ => 1). split; [| easy]. destruct columns as [| c]; [easy |]. exists c; simpl; split; auto; lra. }
  simpl in L. destruct (classic (exists p, In p columns /\ F r p <> 0)) as [(p & (l & m & ->)%in_split & P) | Z].
  - apply NoDup_remove in D as [D N].
    destruct (IH (fun i c => F i c - F i p / F r p * F r c) _ D) as (v & (c & C & V) & S).
    { rewrite app_length in *. simpl in L. lia. }
    set (s := over_list (fun c => F r c * v c) (l ++ m)). exists (fun c => ite (c = p) (- s / F r p) (v c)). split.
    + exists c. rewrite ite_no by congruence. split; auto. rewrite in_app_iff in *. simpl. tauto.
    + intros i I. rewrite over_list_middle, ite_yes, (over_list_equal _ (fun c => F i c * v c)); auto.
      2: intros k K; rewrite ite_no; congruence.
      destruct I as [<- | I]; [fold s; now field |].
      rewrite (over_list_linear _ (fun c => (F i c - F i p / F r p * F r c) * v c) (fun c => F r c * v c) (F i p / F r p)).
      * rewrite S by auto. fold s. now field.
      * intros; ring.
  - destruct (IH F _ D) as (v & V & S); [lia |]. exists v. split; auto. intros i [<- | I]; auto.
    rewrite (over_list_linear _ v v (-1)); [lra |]. intros k K.
    destruct (Req_dec (F r k) 0) as [-> | N]; [lra | exfalso; eauto].
Qed.

Definition one_to_one (F : R -> R -> R) n :=
  forall g, throughout 1 n (fun i => sum (fun k => F i k * g k) 1 n = 0) -> throughout 1 n (fun i => g i = 0).

Lemma solvable F n b : one_to_one F n -> exists v, throughout 1 n (fun i => sum (fun k => F i k * v k) 1 n = b i).
Proof.
  intro J. set (l := integers_between 1 n). assert (N : ~ In 0 l) by (intros H%in_between; lra).
  destruct (dependent l (fun i c => ite (c = 0) (b i) (F i c)) (0 :: l)) as (v & (c & C & V) & S).
  { constructor; auto. apply distinct_between. } { simpl; lia. }
  assert (E : throughout 1 n (fun i => sum (fun k => F i k * v k) 1 n = - b i * v 0)).
  { intros i ? ? ?. assert (I : In i l) by now apply in_between. apply S in I.
    change (0 :: l) with (nil ++ 0 :: l) in I.
    rewrite over_list_middle, ite_yes, (over_list_equal _ (fun c => F i c * v c)) in I; auto.
    - unfold over_list, l in I. unfold sum. simpl in I. lra.
    - intros k K. rewrite ite_no; auto. now intros ->. }
  assert (W : v 0 <> 0).
  { intro Z. destruct C as [<- | (? & ? & ?)%in_between]; auto. apply V, J; auto. intros i ? ? ?. rewrite E, Z; auto; lra. }
  exists (fun k => - / v 0 * v k). intros i ? ? ?.
  rewrite (sum_equal 1 n _ (fun k => - / v 0 * (F i k * v k))), sum_scale, E; auto; [now field |]. intros k _ _ _; ring.
Qed.

Lemma finite_choice (P : R -> (R -> R) -> Prop) l : (forall j, exists v, P j v) -> exists H, forall j, In j l -> P j (H j).
Proof.
  intro E. induction l as [| a l [H IH]]; [now exists (fun _ _ => 0) |]. destruct (E a) as [v V].
  exists (fun j => if Req_EM_T j a then v else H j). intros j I.
  destruct Req_EM_T as [-> | N]; auto. destruct I; [congruence | auto].
Qed.

Lemma has_right_inverse F n : one_to_one F n -> exists H, left_inverts F H n.
Proof.
  intro J. destruct (finite_choice _ (integers_between 1 n) (fun j => solvable F n (fun i => ite (i = j) 1 0) J)) as [H E].
  exists (fun k j => H j k). intros i ? ? ? j ? ? ?. apply E; auto. now apply in_between.
Qed.

Lemma undone G F n g : left_inverts G F n ->
  throughout 1 n (fun i => sum (fun j => G i j * sum (fun k => F j k * g k) 1 n) 1 n = g i).
Proof.
  intros E i ? ? ?. rewrite <- sum_associate, <- (sum_delta 1 n g i); auto.
  apply sum_equal; intros k ? ? ?. rewrite E, delta_swap; auto. ring.
Qed.

Lemma invertible_cancel F g n : invertible F n -> throughout 1 n (fun i => sum (fun k => F i k * g k) 1 n = 0) ->
  throughout 1 n (fun i => g i = 0).
Proof.
  intros [G E] Z i ? ? ?. rewrite <- (undone G F n g E i); auto. apply sum_null; intros j ? ? ?. rewrite Z; auto; lra.
Qed.

Lemma inverses_agree G F H n : left_inverts G F n -> left_inverts F H n ->
  throughout 1 n (fun i => throughout 1 n (fun j => G i j = H i j)).
Proof.
  intros E R i ? ? ? j ? ? ?. rewrite <- (undone G F n (fun k => H k j) E i), <- (sum_delta 1 n (G i) j); auto.
  apply sum_equal; intros k ? ? ?. now rewrite R.
Qed.

Lemma both_sides G F n : left_inverts G F n -> left_inverts F G n.
Proof.
  intro E. destruct (has_right_inverse F n) as [H R]. { intro g. apply invertible_cancel. now exists G. }
  intros i ? ? ? j ? ? ?. rewrite <- R; auto. apply sum_equal; intros k ? ? ?. now rewrite (inverses_agree G F H n).
Qed.

Lemma invertible_intro F n : one_to_one F n -> invertible F n.
Proof. intros [H R%both_sides]%has_right_inverse. now exists H. Qed.

Lemma inverse_unique F G n : left_inverts G F n ->
  invertible F n /\ throughout 1 n (fun i => throughout 1 n (fun j => inverse F n i j = G i j)).
Proof.
  intro E. split; [now exists G |]. intros i ? ? ? j ? ? ?. unfold inverse.
  rewrite (is_lub_Rbar_unique _ (G i j)); auto. split.
  - intros x (K & E' & <-). right. apply (inverses_agree K F G n); auto using both_sides.
  - intros b B. apply B. now exists G.
Qed.

Lemma inverse_left F n : invertible F n -> left_inverts (inverse F n) F n.
Proof.
  intros [G E] i ? ? ? j ? ? ?. rewrite <- E; auto. apply sum_equal; intros k ? ? ?.
  now rewrite (proj2 (inverse_unique F G n E)).
Qed.

Lemma inverse_right F n : invertible F n -> left_inverts F (inverse F n) n.
Proof. intro. now apply both_sides, inverse_left. Qed.
