(* Examples 6.11 and 6.12, by induction on the number of points. Add a point on the right.
   A ray that misses it misses all the points, and one that holds it is any ray on the others.
   An interval that misses it is any interval on the others, and one that holds it is a ray on the others. *)
From Coq Require Import Lra.
From Symlt Require Import DefSums DefCounting Tools Integers Ranges Sums Counting Labellings.

Section Points.
Variable x : R -> R.

Definition rising m := throughout 1 m (fun i => throughout 1 m (fun j => i < j -> x i < x j)).
Definition by_nothing m k := marks m k (fun _ => False).
Definition by_ray m k := exists t, marks m k (fun i => t <= x i).
Definition by_interval m k := exists a b, a <= b /\ marks m k (fun i => a <= x i <= b).

Lemma gap m : integer m -> 0 <= m -> rising (m + 1) -> exists c, c < x (m + 1) /\ throughout 1 m (fun i => x i < c).
Proof.
  intros M N H. destruct (Rlt_or_le m 1).
  - exists (x (m + 1) - 1). split; [|intros i ? ? ?]; lra.
  - assert (x m < x (m + 1)) by (apply H; whole; lra). exists ((x m + x (m + 1)) / 2). split; [lra|].
    intros i I L [U | ->]; [assert (x i < x m) by (apply H; whole; lra)|]; lra.
Qed.

Lemma marks_without m k P : integer m -> 0 <= m -> labelling m k -> marks (m + 1) k P <-> marks m k P /\ ~ P (m + 1).
Proof. intros M N K. exact (proj1 (marks_next m k P M N K)). Qed.

Lemma marks_with m k P : integer m -> 0 <= m -> labelling m k ->
  marks (m + 1) (k + 2 ** m) P <-> marks m k P /\ P (m + 1).
Proof. intros M N K. exact (proj2 (marks_next m k P M N K)). Qed.

Section Next.
Variables m k c : R.
Hypotheses (M : integer m) (N : 0 <= m) (K : labelling m k).
Hypotheses (Right : c < x (m + 1)) (Left : throughout 1 m (fun i => x i < c)).

(* The goal marks the same points as H does. *)
Ltac alike H := revert H; apply marks_same; intros i I L U; generalize (Left i I L U); simpl; lra.
Ltac extend := first [rewrite marks_without by auto | rewrite marks_with by auto]; split; [|lra].
Ltac restrict H := first [rewrite marks_without in H by auto | rewrite marks_with in H by auto]; destruct H as [H ?].

Lemma ray_misses : by_ray (m + 1) k <-> by_nothing m k.
Proof.
  split.
  - intros [t H]. restrict H. alike H.
  - intro H. exists (x (m + 1) + 1). extend. alike H.
Qed.

Lemma ray_holds : by_ray (m + 1) (k + 2 ** m) <-> by_ray m k.
Proof.
  split; intros [t H].
  - restrict H. now exists t.
  - destruct (Rle_or_lt t c); [exists t | exists c]; extend; alike H.
Qed.

Lemma interval_misses : by_interval (m + 1) k <-> by_interval m k.
Proof.
  split; intros (a & b & O & H).
  - restrict H. now exists a, b.
  - destruct (Rle_or_lt b c); [exists a, b | destruct (Rle_or_lt a c); [exists a, c | exists c, c]];
      (split; [lra|]); extend; alike H.
Qed.

Lemma interval_holds : by_interval (m + 1) (k + 2 ** m) <-> by_ray m k.
Proof.
  split.
  - intros (a & b & O & H). restrict H. exists a. alike H.
  - intros [t H]. destruct (Rle_or_lt t c); [exists t | exists c]; exists (x (m + 1)); (split; [lra|]); extend; alike H.
Qed.
End Next.

Lemma one_empty : forall m, integer m -> 0 <= m -> count m (by_nothing m) = 1.
Proof.
  apply from_zero.
  - apply count_zero. intros i ? ? ?; lra.
  - intros m M N IH. rewrite count_next, (count_equal m _ (by_nothing m)), IH, count_none; auto; try ring;
      intros k K; generalize (marks_next m k (fun _ => False) M N K); unfold by_nothing; tauto.
Qed.

Lemma counts : forall m, integer m -> 0 <= m -> rising m ->
  count m (by_ray m) = m + 1 /\ count m (by_interval m) = m * (m + 1) / 2 + 1.
Proof.
  refine (from_zero _ _ _).
  - intros _. rewrite !count_zero; [lra | exists 0, 0; split; [lra|] | exists 0]; intros i ? ? ?; lra.
  - intros m M N IH H. destruct (gap m M N H) as (c & Right & Left).
    destruct IH as [Rays Intervals]; [intros i ? ? ? j ? ? ?; apply H; auto; lra|].
    rewrite !count_next by auto. split.
    + rewrite (count_equal m _ (by_nothing m)), one_empty, (count_equal m _ (by_ray m)); auto; intros;
        [lra | eapply ray_holds | eapply ray_misses]; eauto.
    + rewrite (count_equal m _ (by_interval m)), Intervals, (count_equal m _ (by_ray m)); intros;
        [lra | eapply interval_holds | eapply interval_misses]; eauto.
Qed.
End Points.

Lemma sauer_bounds m : integer m -> 0 <= m ->
  m + 1 = sum (binomial m) 0 1 /\ m * (m + 1) / 2 + 1 = sum (binomial m) 0 2.
Proof.
  intros M N. rewrite (sum_step 0 1 2), (sum_step 0 0 1), sum_single by (whole; lra).
  generalize (binomial_step 0 m M (integer_IZR 0) N) (binomial_step 1 m M (integer_IZR 1) N).
  replace (0 + 1) with 1 by ring. replace (1 + 1) with 2 by ring. rewrite binomial_zero by auto. split; nra.
Qed.

Theorem main : statement.
Proof.
  intros m x M N H. split; [defined|].
  destruct (counts x m M N H), (sauer_bounds m M N). repeat split; assumption.
Qed.
