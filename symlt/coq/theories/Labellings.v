(* The labellings of m points, numbered from 0 to 2^m - 1: the label of point i is the i-th binary digit.
   Those of m + 1 points are k and k + 2^m, for each labelling k of m points. For the proofs that ship with lemmas. *)
From Coq Require Import Reals Lra Lia Classical.
From Symlt Require Import DefNumbers DefSums Tools Integers Ranges Sums Counting.
Open Scope R_scope.

Definition bit (k i : R) : R := floor (k / 2 ** (i - 1)) - 2 * floor (floor (k / 2 ** (i - 1)) / 2).
Definition labelling (m k : R) : Prop := integer k /\ 0 <= k /\ k <= 2 ** m - 1.
Definition total (m : R) (f : R -> R) : R := sum f 0 (2 ** m - 1).
Definition count (m : R) (P : R -> Prop) : R := total m (fun k => ite (P k) 1 0).

(* The labelling k says 1 at exactly those of the m points that satisfy P. *)
Definition marks (m k : R) (P : R -> Prop) : Prop := throughout 1 m (fun i => P i <-> bit k i = 1).

Lemma two_positive x : 0 < 2 ** x.
Proof. rewrite power_positive by lra. apply exp_pos. Qed.

Lemma two_nonzero x : 2 ** x <> 0.
Proof. generalize (two_positive x); lra. Qed.

Lemma two_whole m : integer m -> 0 <= m -> integer (2 ** m).
Proof. intros. apply integer_pow; whole. Qed.

Lemma two_add x y : 2 ** (x + y) = 2 ** x * 2 ** y.
Proof. rewrite !power_positive, <- exp_plus by lra. f_equal; ring. Qed.

Lemma two_next x : 2 ** (x + 1) = 2 * 2 ** x.
Proof. rewrite two_add. powers. ring. Qed.

Ltac integral := whole; try (apply two_whole; whole; lra).

(* Proves the conditions under which a statement about labellings is defined. *)
Ltac defined := repeat first [ apply two_nonzero | assumption | split | intro | solve [integral] ]; lra.

Lemma floor_is x n : integer n -> n <= x < n + 1 -> floor x = n.
Proof.
  intros I H. generalize (floor_le x) (lt_floor x); intros. apply Rle_antisym; apply integer_le; whole; lra.
Qed.

Lemma floor_shift x n : integer n -> floor (x + n) = floor x + n.
Proof. intro. apply floor_is; whole. generalize (floor_le x) (lt_floor x); lra. Qed.

Lemma bit_cases k i : bit k i = 0 \/ bit k i = 1.
Proof.
  assert (I : integer (bit k i)) by (unfold bit; whole).
  assert (B : 0 <= bit k i < 2).
  { unfold bit. set (n := floor (k / _)). generalize (floor_le (n / 2)) (lt_floor (n / 2)); lra. }
  destruct (Rlt_or_le (bit k i) 1); [left | right]; apply Rle_antisym; try lra; apply integer_le; whole; lra.
Qed.

Lemma bit_earlier m k i : integer m -> integer i -> i <= m -> bit (k + 2 ** m) i = bit k i.
Proof.
  intros M I L. unfold bit. assert (W : integer (2 ** (m - i))) by integral.
  replace ((k + 2 ** m) / 2 ** (i - 1)) with (k / 2 ** (i - 1) + 2 * 2 ** (m - i)).
  - rewrite floor_shift by whole. set (n := floor (k / _)).
    replace ((n + 2 * 2 ** (m - i)) / 2) with (n / 2 + 2 ** (m - i)) by field. rewrite floor_shift by whole. ring.
  - replace (2 ** m) with (2 ** (m - i + 1 + (i - 1))) by (f_equal; ring).
    rewrite two_add, two_next. field. apply two_nonzero.
Qed.

Lemma bit_last m k : labelling m k -> bit k (m + 1) = 0 /\ bit (k + 2 ** m) (m + 1) = 1.
Proof.
  intros (_ & L & U). unfold bit. replace (m + 1 - 1) with m by ring. generalize (two_positive m); intro P.
  assert (E : k = k / 2 ** m * 2 ** m) by (field; lra).
  replace ((k + 2 ** m) / 2 ** m) with (k / 2 ** m + 1) by (field; lra).
  rewrite floor_shift, (floor_is (k / 2 ** m) 0), !(floor_is (_ / 2) 0); whole; nra.
Qed.

Lemma labelling_zero : labelling 0 0.
Proof. unfold labelling. rewrite power_zero. repeat split; whole; lra. Qed.

Lemma labelling_next m k : integer m -> 0 <= m -> labelling m k ->
  labelling (m + 1) k /\ labelling (m + 1) (k + 2 ** m).
Proof. intros M N (I & L & U). unfold labelling. rewrite two_next. repeat split; integral; lra. Qed.

Lemma labelling_cases m k : integer m -> 0 <= m -> labelling (m + 1) k ->
  exists j, labelling m j /\ (k = j \/ k = j + 2 ** m).
Proof.
  intros M N (I & L & U). rewrite two_next in U.
  destruct (Rlt_or_le k (2 ** m)) as [H%integer_gap|H]; [exists k | integral .. | exists (k - 2 ** m)];
    repeat split; integral; lra.
Qed.

Lemma throughout_next m (A : R -> Prop) : integer m -> 0 <= m ->
  throughout 1 (m + 1) A <-> throughout 1 m A /\ A (m + 1).
Proof.
  intros M N. split.
  - intro H. split; [intros i ? ? ?|]; apply H; whole; lra.
  - intros [H K] i I L [U | ->]; auto. apply H; auto. now apply integer_le.
Qed.

Lemma marks_next m k P : integer m -> 0 <= m -> labelling m k ->
  (marks (m + 1) k P <-> marks m k P /\ ~ P (m + 1)) /\ (marks (m + 1) (k + 2 ** m) P <-> marks m k P /\ P (m + 1)).
Proof.
  intros M N [Z O]%bit_last. unfold marks. rewrite !throughout_next, Z, O by auto.
  assert (0 <> 1) by lra. split; [tauto|].
  split; intros [A B]; (split; [|tauto]); intros i I L U; specialize (A i I L U); simpl in *;
    now rewrite bit_earlier in * by auto.
Qed.

Lemma marks_same m k P Q : throughout 1 m (fun i => P i <-> Q i) -> marks m k P -> marks m k Q.
Proof. intros E H i I L U. now rewrite <- (E i), <- (H i). Qed.

(* Every set of points has a number. *)
Lemma numbered P m : integer m -> 0 <= m -> exists k, labelling m k /\ marks m k P.
Proof.
  revert m. apply from_zero.
  - exists 0. split; [apply labelling_zero | intros i ? ? ?; lra].
  - intros m M N (k & K & H). generalize (labelling_next m k M N K) (marks_next m k P M N K).
    destruct (classic (P (m + 1))); [exists (k + 2 ** m) | exists k]; tauto.
Qed.

Lemma total_zero f : total 0 f = f 0.
Proof. unfold total. rewrite power_zero. replace (1 - 1) with 0 by ring. apply sum_single; whole. Qed.

Lemma total_next m f : integer m -> 0 <= m -> total (m + 1) f = total m f + total m (fun k => f (k + 2 ** m)).
Proof.
  intros M N. unfold total. generalize (two_positive m); intro.
  rewrite two_next, (sum_split 0 _ (2 ** m - 1)) by (integral; lra). f_equal.
  rewrite (sum_shift _ _ (2 ** m)) by integral. f_equal; ring.
Qed.

Lemma total_equal m f g : (forall k, labelling m k -> f k = g k) -> total m f = total m g.
Proof. intro H. apply sum_equal. intros k ? ? ?. now apply H. Qed.

Lemma count_next m P : integer m -> 0 <= m -> count (m + 1) P = count m P + count m (fun k => P (k + 2 ** m)).
Proof. apply total_next. Qed.

Lemma count_zero (P : R -> Prop) : P 0 -> count 0 P = 1.
Proof. intro. unfold count. now rewrite total_zero, ite_yes. Qed.

Lemma count_le m (P Q : R -> Prop) : (forall k, labelling m k -> P k -> Q k) -> count m P <= count m Q.
Proof.
  intro H. apply sum_le. intros k ? ? ?.
  destruct (ite_cases (P k) 1 0) as [[? ->]|[? ->]], (ite_cases (Q k) 1 0) as [[? ->]|[N ->]]; try lra.
  destruct N. now apply H.
Qed.

Lemma count_equal m (P Q : R -> Prop) : (forall k, labelling m k -> P k <-> Q k) -> count m P = count m Q.
Proof. intro H. apply Rle_antisym; apply count_le; intros k K; now apply H. Qed.

Lemma count_none m (P : R -> Prop) : (forall k, labelling m k -> ~ P k) -> count m P = 0.
Proof. intro H. apply sum_null. intros k ? ? ?. apply ite_no. now apply H. Qed.
