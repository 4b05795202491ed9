(* The list of the integers between two reals, and folds of a commutative monoid over it. *)
From Coq Require Import Reals Lra Lia List Permutation FinFun.
From Symlt Require Import DefNumbers DefSums Tools Integers.
Open Scope R_scope.

(* Proves that a sum or difference of integers is one. *)
Ltac whole :=
  repeat first [ assumption | apply integer_IZR | apply integer_INR | apply integer_ceiling | apply integer_floor
               | apply integer_add | apply integer_sub | apply integer_neg | apply integer_mul ].

Lemma integer_le x y : integer x -> integer y -> x < y + 1 -> x <= y.
Proof. intros Ix Iy H%integer_gap; whole; lra. Qed.

Lemma ceiling_le a k : integer k -> a <= k -> ceiling a <= k.
Proof. intros I H%ceiling_mono. now rewrite (ceiling_whole k) in H. Qed.

Lemma in_between a b k : In k (integers_between a b) <-> integer k /\ a <= k /\ k <= b.
Proof.
  unfold integers_between. rewrite in_map_iff.
  generalize (le_ceiling a) (floor_le (b - ceiling a)) (lt_floor (b - ceiling a)). unfold floor.
  set (z := Int_part _). intros A B C. split.
  - intros (i & <- & H%in_seq). split; [whole|].
    assert (INR i <= IZR z) by (rewrite INR_IZR_INZ; apply IZR_le; lia). generalize (pos_INR i); lra.
  - intros (I & L%(ceiling_le a k I) & U). destruct (natural (k - ceiling a)) as [i E]; [whole | lra |].
    exists i; split; [lra|]. apply in_seq.
    assert (Z.of_nat i < z + 1)%Z by (apply lt_IZR; rewrite <- INR_IZR_INZ, plus_IZR; lra). lia.
Qed.

Lemma distinct_between a b : NoDup (integers_between a b).
Proof. apply Injective_map_NoDup, seq_NoDup. intros i j H. apply INR_eq. lra. Qed.

Lemma distinct_app (l m : list R) : NoDup l -> NoDup m -> (forall x, In x l -> ~ In x m) -> NoDup (l ++ m).
Proof.
  induction 1 as [|x l N _ IH]; intros M D; simpl in *; auto. constructor; auto.
  rewrite in_app_iff. intros [H|H]; [auto | apply (D x); auto].
Qed.

Definition throughout (a b : R) (A : R -> Prop) : Prop := forall k, integer k -> a <= k -> k <= b -> A k.

Lemma throughout_list a b A : throughout a b A -> Forall A (integers_between a b).
Proof. intro H. apply Forall_forall. intros k (I & L & U)%in_between. auto. Qed.

(* Induction on the end of a range, from the empty one. *)
Lemma range_induction (A : R -> Prop) a b : integer a -> integer b -> a <= b + 1 ->
  A (a - 1) -> throughout a b (fun k => A (k - 1) -> A k) -> A b.
Proof.
  intros Ia Ib H Base Step. apply (induction (fun k => k <= b -> A k) (a - 1) b); whole; auto; try lra.
  intros k I L IH U. apply Step; whole; try lra. replace (k + 1 - 1) with k by lra. apply IH; lra.
Qed.

Section Monoid.
  Variables (op : R -> R -> R) (e : R).
  Hypothesis (comm : forall x y, op x y = op y x) (assoc : forall x y z, op (op x y) z = op x (op y z)).
  Hypothesis neutral : forall x, op e x = x.

  Let fold (f : R -> R) l := fold_right op e (map f l).
  Let over f a b := fold f (integers_between a b).

  Lemma over_list f a b l : NoDup l -> (forall k, In k l <-> integer k /\ a <= k /\ k <= b) -> over f a b = fold f l.
  Proof.
    intros N H. unfold over, fold.
    assert (P : Permutation (integers_between a b) l).
    { apply NoDup_Permutation; auto using distinct_between. intro. now rewrite in_between, H. }
    clear N H. induction P; simpl; congruence.
  Qed.

  Lemma over_empty f a b : b < a -> over f a b = e.
  Proof. intro. apply (over_list f a b nil); [constructor | simpl; intuition lra]. Qed.

  Lemma over_one f a b c : integer c -> a <= c <= b -> c - 1 < a -> b < c + 1 -> over f a b = f c.
  Proof.
    intros I H L U. rewrite (over_list f a b (c :: nil)).
    - unfold fold; simpl. now rewrite comm.
    - repeat constructor; auto.
    - intro k; simpl. split; [intros [<-|[]]; tauto|]. intros (K & ? & ?). left.
      apply Rle_antisym; apply integer_le; auto; lra.
  Qed.

  Lemma over_split f a b c : integer c -> a <= c + 1 -> c <= b -> over f a b = op (over f a c) (over f (c + 1) b).
  Proof.
    intros I L U. rewrite (over_list f a b (integers_between a c ++ integers_between (c + 1) b)).
    - unfold over, fold. induction (integers_between a c); simpl; congruence.
    - apply distinct_app; try apply distinct_between. intro. rewrite !in_between. lra.
    - intro k. rewrite in_app_iff, !in_between. split; [intuition lra|]. intros (K & ? & ?).
      destruct (Rle_or_lt k c) as [|?%integer_gap]; auto.
  Qed.

  Lemma over_step f a b c : integer c -> a <= c -> b + 1 = c -> over f a c = op (over f a b) (f c).
  Proof.
    intros I L E. rewrite (over_split f a c b), (over_one f (b + 1) c c); auto; try lra.
    replace b with (c - 1) by lra. whole.
  Qed.

  Lemma over_change f (to from : R -> R) a b c d :
    (forall k, from (to k) = k) -> (forall k, to (from k) = k) ->
    (forall k, integer k /\ c <= k /\ k <= d <-> integer (to k) /\ a <= to k /\ to k <= b) ->
    over f a b = over (fun k => f (to k)) c d.
  Proof.
    intros Left Right H. rewrite (over_list f a b (map to (integers_between c d))).
    - unfold over, fold. now rewrite map_map.
    - apply Injective_map_NoDup, distinct_between. intros i j E. now rewrite <- (Left i), E.
    - intro k. rewrite in_map_iff. split.
      + now intros (j & <- & J%in_between%H).
      + intro. exists (from k). now rewrite in_between, H, Right.
  Qed.

  Lemma over_shift f a b c : integer c -> over f a b = over (fun k => f (k + c)) (a - c) (b - c).
  Proof.
    intro I. apply (over_change f (fun k => k + c) (fun k => k - c)); intro k; try lra.
    split; intros (K & ? & ?); repeat split; try lra; [whole|]. replace k with (k + c - c) by lra. whole.
  Qed.

  Lemma over_reverse f a b c : integer c -> over f a b = over (fun k => f (c - k)) (c - b) (c - a).
  Proof.
    intro I. apply (over_change f (fun k => c - k) (fun k => c - k)); intro k; try lra.
    split; intros (K & ? & ?); repeat split; try lra; [whole|]. replace k with (c - (c - k)) by lra. whole.
  Qed.
End Monoid.
