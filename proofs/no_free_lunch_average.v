(* Proposition 6.20. What the learner sees does not depend on the label of z. So the labellings come in pairs that
   differ at z alone, and the errors of each pair add up to 1. *)
From Coq Require Import Lra.
From Symlt Require Import DefSums Tools Integers Ranges Sums Counting Labellings.

(* The function g of a labelling of m points does not look at the point z. *)
Definition blind (m z : R) (g : R -> R) : Prop :=
  forall f h, labelling m f -> labelling m h -> throughout 1 m (fun i => i <> z -> bit f i = bit h i) -> g f = g h.

Definition error (z : R) (g : R -> R) (f : R) : R := ite (bit f z = 1) (1 - g f) (g f).

Lemma total_ones : forall m, integer m -> 0 <= m -> total m (fun _ => 1) = 2 ** m.
Proof.
  apply from_zero.
  - now rewrite total_zero, power_zero.
  - intros m M N IH. rewrite total_next, IH, two_next by auto. ring.
Qed.

Lemma halved z : integer z -> 1 <= z -> forall m, integer m -> 0 <= m -> z <= m ->
  forall g, blind m z g -> total m (error z g) = 2 ** m / 2.
Proof.
  intros Z One. refine (from_zero _ _ _); [lra|]. intros m M N IH Within g Blind.
  rewrite total_next, two_next by auto. destruct Within as [Earlier%integer_le | ->]; auto.
  - (* z is an earlier point: fix the label of the last. *)
    rewrite (total_equal m (fun k => error z g (k + 2 ** m)) (error z (fun k => g (k + 2 ** m))))
      by (intros; unfold error; now rewrite bit_earlier).
    rewrite !IH; auto; [lra | |]; intros f h F H Same; apply Blind; try (now apply labelling_next);
      destruct (bit_last m f F), (bit_last m h H); apply throughout_next; auto; (split; [|lra]); auto.
    intros i I L U. rewrite !bit_earlier by auto. now apply Same.
  - (* z is the last point: pair k with k + 2^m. *)
    replace (2 * 2 ** m / 2) with (total m (fun _ => 1)) by (rewrite total_ones by auto; field).
    unfold total at 1 2. rewrite <- sum_add. apply total_equal. intros k K.
    destruct (bit_last m k K). unfold error. rewrite ite_no, ite_yes, (Blind (k + 2 ** m) k); try lra;
      try now apply labelling_next.
    apply throughout_next; auto. split; [|tauto]. intros i I L U _. now apply bit_earlier.
Qed.

Theorem main : statement.
Proof.
  intros A N n x z IN In Z Size [One Within] Unseen. split; [defined|].
  set (g f := A (sum (fun i => bit f (x i) * 2 ** (i - 1)) 1 n)).
  change (total N (error z g) / 2 ** N = 1 / 2). rewrite halved; auto; [field; apply two_nonzero | lra |].
  intros f h _ _ Same. unfold g. f_equal. apply sum_equal. intros i I L U.
  destruct (Unseen i I L U) as (? & [? ?] & ?). now rewrite Same.
Qed.
