(* Theorem 6.15, by Exercise 6.8: a family has no more members than it shatters sets. *)
From Coq Require Import Lra Classical.
From Symlt Require Import DefSums DefCounting Tools Integers Ranges Sums Counting Labellings.

Definition size (m B : R) : R := sum (bit B) 1 m.
Definition agree (m k y B : R) : Prop := throughout 1 m (fun i => bit B i = 1 -> bit k i = bit y i).
Definition shattered (m : R) (F : R -> Prop) (B : R) : Prop :=
  forall y, labelling m y -> exists k, labelling m k /\ F k /\ agree m k y B.

(* On one more point, the last labels must agree too, if that point is in the set. *)
Lemma agree_next m k y B k' y' B' : integer m -> 0 <= m -> agree m k y B ->
  k' = k \/ k' = k + 2 ** m -> y' = y \/ y' = y + 2 ** m -> B' = B \/ B' = B + 2 ** m ->
  (bit B' (m + 1) = 1 -> bit k' (m + 1) = bit y' (m + 1)) -> agree (m + 1) k' y' B'.
Proof.
  intros M N H Ek Ey EB Last. apply throughout_next; auto. split; auto. intros i I L U.
  destruct Ek as [-> | ->], Ey as [-> | ->], EB as [-> | ->]; rewrite ?bit_earlier by auto; now apply H.
Qed.

(* The source's Y0 and Y1: the labellings of the other points that extend in some way, and in both ways. *)
Definition either (m : R) (F : R -> Prop) k := F k \/ F (k + 2 ** m).
Definition both (m : R) (F : R -> Prop) k := F k /\ F (k + 2 ** m).

Lemma count_split m F : integer m -> 0 <= m -> count (m + 1) F = count m (either m F) + count m (both m F).
Proof.
  intros M N. rewrite count_next by auto. unfold count, total, either, both. rewrite <- !sum_add.
  apply sum_equal. intros k _ _ _.
  destruct (ite_cases (F k) 1 0) as [[? ->]|[? ->]], (ite_cases (F (k + 2 ** m)) 1 0) as [[? ->]|[? ->]];
    repeat first [rewrite ite_yes by tauto | rewrite ite_no by tauto]; ring.
Qed.

Lemma without_last m F B : integer m -> 0 <= m -> labelling m B ->
  shattered m (either m F) B -> shattered (m + 1) F B.
Proof.
  intros M N [Out _]%bit_last H y' (y & Y & E)%labelling_cases; auto.
  destruct (H y Y) as (k & [? ?]%labelling_next & [Member|Member] & A); auto; [exists k | exists (k + 2 ** m)];
    do 2 (split; auto); apply (agree_next m k y B); auto; lra.
Qed.

Lemma with_last m F B : integer m -> 0 <= m -> shattered m (both m F) B -> shattered (m + 1) F (B + 2 ** m).
Proof.
  intros M N H y' (y & Y & E)%labelling_cases; auto. destruct (H y Y) as (k & K & [? ?] & A).
  destruct (labelling_next m k M N K), (bit_last m k K), (bit_last m y Y).
  destruct E as [-> | ->]; [exists k | exists (k + 2 ** m)]; do 2 (split; auto); apply (agree_next m k y B); auto; lra.
Qed.

Lemma fewer_than_shattered : forall m, integer m -> 0 <= m -> forall F, count m F <= count m (shattered m F).
Proof.
  refine (from_zero _ _ _).
  - intro F. apply count_le. intros k K Member y _. exists k. do 2 (split; auto). intros i ? ? ?; lra.
  - intros m M N IH F. rewrite count_split, count_next by auto.
    apply Rplus_le_compat; (eapply Rle_trans; [apply IH | apply count_le]); auto using without_last, with_last.
Qed.

(* The sets of at most d points are counted by Pascal's rule. *)
Lemma size_nonneg m B : 0 <= size m B.
Proof. apply sum_nonneg. intros i _ _ _. destruct (bit_cases B i); lra. Qed.

Lemma size_next m B : integer m -> 0 <= m -> labelling m B ->
  size (m + 1) B = size m B /\ size (m + 1) (B + 2 ** m) = size m B + 1.
Proof.
  intros M N [? ?]%bit_last. unfold size. rewrite !(sum_step 1 m (m + 1)) by (whole; lra).
  rewrite (sum_equal 1 m (bit (B + 2 ** m)) (bit B)); [lra|]. intros i ? ? ?. now apply bit_earlier.
Qed.

Lemma bound_next m d : integer m -> 0 <= m -> integer d -> 0 <= d ->
  sum (binomial (m + 1)) 0 d = sum (binomial m) 0 d + sum (binomial m) 0 (d - 1).
Proof.
  intros M N. revert d. apply from_zero.
  - rewrite !sum_single, sum_empty, !binomial_zero; whole; lra.
  - intros d D P IH. rewrite !(sum_step 0 d (d + 1)), IH, pascal by (whole; lra).
    replace (d + 1 - 1) with d by ring. rewrite (sum_last 0 d) by auto. ring.
Qed.

Lemma small_sets : forall m, integer m -> 0 <= m -> forall d, integer d ->
  count m (fun B => size m B <= d) = sum (binomial m) 0 d.
Proof.
  assert (Negative : forall m d, d < 0 -> count m (fun B => size m B <= d) = sum (binomial m) 0 d).
  { intros m d H. rewrite sum_empty by auto. apply count_none. intros B _. generalize (size_nonneg m B); lra. }
  refine (from_zero _ _ _); [|intros m M N IH]; intros d D; destruct (Rlt_or_le d 0); auto.
  - rewrite count_zero by (unfold size; rewrite sum_empty; lra).
    rewrite sum_first, binomial_zero, sum_null; whole; try lra. intros i ? ? ?. apply binomial_of_zero. lra.
  - rewrite count_next, bound_next, <- !IH by whole.
    f_equal; apply count_equal; intros B [? ?]%size_next; auto; lra.
Qed.

(* A member that labels all of B with 1 is at least as large as B. *)
Lemma shattered_is_small m (F : R -> Prop) B d : (forall k, labelling m k -> F k -> size m k <= d) ->
  labelling m B -> shattered m F B -> size m B <= d.
Proof.
  intros Small Among H. destruct (H B Among) as (k & K & Member & A).
  apply Rle_trans with (size m k); auto. apply sum_le. intros i I L U.
  generalize (A i I L U) (bit_cases k i) (bit_cases B i); simpl; lra.
Qed.

Lemma eleven : sum (binomial 4) 0 2 = 11.
Proof.
  rewrite (sum_step 0 1 2), (sum_step 0 0 1), sum_single by (whole; lra).
  generalize (binomial_step 0 4) (binomial_step 1 4).
  replace (0 + 1) with 1 by ring. replace (1 + 1) with 2 by ring. rewrite binomial_zero by (whole; lra).
  intros A B. lapply A; [intro A'|whole]. lapply B; [intro B'|whole].
  generalize (A' (integer_IZR 0)) (B' (integer_IZR 1)); lra.
Qed.

(* The statement spells out the definitions above. *)
Definition spelt (m : R) (F : R -> Prop) (B : R) : Prop := throughout 0 (2 ** m - 1) (fun y =>
  exists k, integer k /\ 0 <= k /\ k <= 2 ** m - 1 /\ F k /\ agree m k y B).

Lemma spelling m F B : spelt m F B <-> shattered m F B.
Proof.
  unfold spelt, shattered, labelling. split; intros H y; [intros (I & L & U) | intros I L U];
    destruct (H y) as [k ?]; auto; exists k; tauto.
Qed.

Theorem main : statement.
Proof.
  intros table d m D M N P. split; [defined|]. set (F k := table k = 1).
  assert (Fewer : count m F <= count m (spelt m F)).
  { rewrite (count_equal m (spelt m F) (shattered m F)) by (intros; apply spelling). now apply fewer_than_shattered. }
  split; [exact Fewer|]. split; [|split].
  - intro Dimension. change (count m F <= sum (binomial m) 0 d). rewrite <- small_sets by auto.
    apply (Rle_trans _ _ _ Fewer), count_le. intros B (I & L & U). now apply Dimension.
  - intro Members. split.
    + intros B I L U H. apply (shattered_is_small m F); [|now split | now apply spelling].
      intros k (? & ? & ?). now apply Members.
    + change (count m F = sum (binomial m) 0 d). rewrite <- small_sets by auto.
      apply count_equal. intros k (? & ? & ?). now apply Members.
  - intros [-> ->]. exact eleven.
Qed.
