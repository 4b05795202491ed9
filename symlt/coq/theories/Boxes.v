(* The facts of boxes.facts. *)
From Coq Require Import Reals Lra.
From Symlt Require Import DefNumbers DefDerivatives Derivatives.
Open Scope R_scope.

Lemma le_of_gap (x y : R) : 0 <= y - x -> x <= y.
Proof. lra. Qed.

Lemma lt_of_gap (x y : R) : 0 < y - x -> x < y.
Proof. lra. Qed.

Lemma abs_le_of_sides (x y : R) : x <= y -> - x <= y -> Rabs x <= y.
Proof. unfold Rabs; destruct Rcase_abs; lra. Qed.

Lemma abs_lt_of_sides (x y : R) : x < y -> - x < y -> Rabs x < y.
Proof. unfold Rabs; destruct Rcase_abs; lra. Qed.

Lemma mean_between (a b c : R) (f g : R -> R) (x : R) :
  a <= c -> c <= b -> a <= x -> x <= b -> (forall t : R, a <= t -> t <= b -> has_derivative f t (g t)) ->
  exists t u : R, a <= t /\ t <= b /\ 0 <= u /\ u <= 1 /\ x - t = u * (x - c) /\ f x = f c + g t * (x - c).
Proof.
  intros AC CB AX XB D.
  assert (M : forall p q, a <= p -> p < q -> q <= b -> exists t, p < t /\ t < q /\ f q - f p = g t * (q - p)).
  { intros p q P L Q. apply mean_value; [lra | eapply c_of_derivative, D; lra .. | intros; apply D; lra]. }
  destruct (Rtotal_order c x) as [L | [-> | L]].
  - destruct (M c x) as (t & T1 & T2 & E); try lra. exists t, ((x - t) / (x - c)).
    assert (x - t = (x - t) / (x - c) * (x - c)) by (field; lra). repeat split; nra.
  - exists x, 0. repeat split; lra.
  - destruct (M x c) as (t & T1 & T2 & E); try lra. exists t, ((x - t) / (x - c)).
    assert (x - t = (x - t) / (x - c) * (x - c)) by (field; lra). repeat split; nra.
Qed.
