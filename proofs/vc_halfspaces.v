(* Theorem 6.13. *)
From Coq Require Import Lra Classical.
From Symlt Require Import DefSums Tools Integers Ranges Sums Counting Labellings.

Lemma only_term a b f j : integer j -> a <= j -> j <= b -> (forall i, i <> j -> f i = 0) -> sum f a b = f j.
Proof. intros J L U H. rewrite (sum_except a b f (fun _ => 0) j), sum_zero; auto. ring. Qed.

(* With y0 the label of the origin, take b = y0 - 1/2 and w i = y i - y0. At point j this gives y j - 1/2. *)
Lemma shatters_units d k : integer d ->
  exists w b, marks (d + 1) k (fun j => 0 <= sum (fun i => w i * ite (i = j) 1 0) 1 d + b).
Proof.
  intro D. exists (fun i => bit k i - bit k (d + 1)), (bit k (d + 1) - 1 / 2). intros j J L U.
  generalize (bit_cases k j). destruct U as [U%integer_le | ->]; auto.
  - rewrite (only_term _ _ _ j), ite_yes; auto; [lra|]. intros. rewrite ite_no by auto. ring.
  - rewrite sum_null; [lra|]. intros i ? ? ?. rewrite ite_no by lra. ring.
Qed.

(* Any n + 1 vectors v j with n coordinates are linearly dependent, by Gaussian elimination. *)
Definition dependence (n : R) (v : R -> R -> R) (c : R -> R) : Prop :=
  (exists j, integer j /\ 1 <= j <= n + 1 /\ c j <> 0) /\
  throughout 1 n (fun i => sum (fun j => c j * v j i) 1 (n + 1) = 0).

Lemma dependent : forall n, integer n -> 0 <= n -> forall v, exists c, dependence n v c.
Proof.
  refine (from_zero _ _ _).
  { exists (fun _ => 1). split; [exists 1; repeat split; whole | intros i ? ? ?]; lra. }
  intros n I N IH v. set (last := n + 1 + 1). assert (Last : last = n + 1 + 1) by reflexivity.
  destruct (classic (exists p, integer p /\ 1 <= p <= n + 1 /\ v last p <> 0)) as [(p & P & [L U] & Pivot) | Zero].
  - (* Clear coordinate p with the last vector, and put coordinate n + 1 in its place. *)
    set (cleared j i := v j i - v last i / v last p * v j p).
    destruct (IH (fun j i => cleared j (ite (i = p) (n + 1) i))) as (c & (j & J & ? & ?) & Solved).
    assert (All : throughout 1 (n + 1) (fun i => sum (fun j => c j * cleared j i) 1 (n + 1) = 0)).
    { intros i W Li Ui. destruct (Req_dec i p) as [-> | Other].
      - apply sum_null. intros ? _ _ _. unfold cleared. now field.
      - destruct Ui as [Ui%integer_le | ->]; auto.
        + generalize (Solved i W Li Ui). now rewrite ite_no.
        + generalize (Solved p P L). rewrite ite_yes by auto. intro S. apply S, integer_le; auto. lra. }
    exists (fun j => ite (j = last) (- sum (fun j => c j * v j p) 1 (n + 1) / v last p) (c j)). split.
    + exists j. rewrite ite_no by lra. repeat split; auto; lra.
    + intros i W Li Ui. fold last. rewrite (sum_step 1 (n + 1) last), ite_yes by (unfold last; whole; lra).
      rewrite (sum_equal _ _ _ (fun j => c j * cleared j i + v last i / v last p * (c j * v j p))).
      * rewrite sum_add, sum_scale, All by auto. now field.
      * intros l ? ? ?. rewrite ite_no by lra. unfold cleared. ring.
  - (* The last vector is 0. *)
    exists (fun j => ite (j = last) 1 0). split.
    + exists last. rewrite ite_yes by auto. repeat split; unfold last; whole; lra.
    + intros i W Li Ui. apply sum_null. intros j _ _ _.
      destruct (ite_cases (j = last) 1 0) as [[-> ->]|[_ ->]]; [|ring].
      apply NNPP. intro H. apply Zero. exists i. repeat split; auto. lra.
Qed.

(* So the vectors (x j, 1) have a dependence, and it may be taken to have a negative coefficient. *)
Lemma affinely_dependent d (x : R -> R -> R) : integer d -> 0 <= d -> exists c,
  (exists j, integer j /\ 1 <= j <= d + 2 /\ c j < 0) /\ sum c 1 (d + 2) = 0 /\
  throughout 1 d (fun i => sum (fun j => c j * x j i) 1 (d + 2) = 0).
Proof.
  intros D N. destruct (dependent (d + 1)) with (v := fun j i => ite (i = d + 1) 1 (x j i))
    as (c & (j & J & Within & Nonzero) & Solved); [whole | lra |].
  replace (d + 1 + 1) with (d + 2) in * by ring. apply throughout_next in Solved as [Each Ones]; auto.
  exists (fun l => - c j * c l). split; [exists j; do 2 (split; auto); nra | split].
  - rewrite sum_scale, (sum_equal _ _ c (fun l => c l * ite (d + 1 = d + 1) 1 (x l (d + 1)))), Ones; [ring|].
    intros l _ _ _. rewrite ite_yes by auto. ring.
  - intros i I L U. rewrite (sum_equal _ _ _ (fun l => - c j * (c l * ite (i = d + 1) 1 (x l i)))).
    + rewrite sum_scale, Each by auto. ring.
    + intros l _ _ _. rewrite ite_no by lra. ring.
Qed.

(* Label with 1 the points whose coefficient is positive. The terms c j (w.x j + b) add up to 0, yet none is negative
   and one is positive. *)
Lemma misses_a_labelling d (x : R -> R -> R) : integer d -> 0 <= d -> exists k, labelling (d + 2) k /\
  forall w b, ~ marks (d + 2) k (fun j => 0 <= sum (fun i => w i * x j i) 1 d + b).
Proof.
  intros D N. destruct (affinely_dependent d x D N) as (c & (j & J & [L U] & Negative) & Ones & Each).
  destruct (numbered (fun l => 0 < c l) (d + 2)) as (k & K & Positive); [whole | lra |].
  exists k. split; auto. intros w b Realised. set (side l := sum (fun i => w i * x l i) 1 d + b).
  assert (Signs : throughout 1 (d + 2) (fun l => 0 < c l <-> 0 <= side l)).
  { intros l ? ? ?. now rewrite (Positive l), <- (Realised l). }
  assert (Vanishes : sum (fun l => c l * side l) 1 (d + 2) = 0).
  { rewrite (sum_equal _ _ _ (fun l => c l * sum (fun i => w i * x l i) 1 d + b * c l))
      by (intros l _ _ _; unfold side; ring).
    rewrite sum_add, sum_scale, Ones, (sum_swap (fun l i => w i * x l i)), sum_null; [ring|]. intros i ? ? ?.
    rewrite (sum_equal _ _ _ (fun l => w i * (c l * x l i))) by (intros l _ _ _; ring).
    rewrite sum_scale, Each by auto. ring. }
  assert (Below : c j * side j <= sum (fun l => c l * side l) 1 (d + 2)).
  { apply (term_le_sum _ _ (fun l => c l * side l)); auto. intros l Il Ll Ul.
    destruct (Signs l Il Ll Ul), (Rlt_or_le 0 (c l)); [|assert (side l < 0) by lra]; nra. }
  assert (side j < 0) by (destruct (Signs j J L U); lra). nra.
Qed.

Theorem main : statement.
Proof.
  intros d x D N. split; [defined|]. split.
  - intros k _ _ _. now apply shatters_units.
  - intro Shattered. destruct (misses_a_labelling d x D N) as (k & (I & L & U) & Missed).
    destruct (Shattered k I L U) as (w & b & H). exact (Missed w b H).
Qed.
