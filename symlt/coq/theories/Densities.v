(* Integrals of densities: over an interval, and after a change of location or scale. *)
From Coq Require Import Reals Lra Classical.
From Coquelicot Require Import Coquelicot.
From Symlt Require Import DefNumbers DefIntegrals DefVariables DefLaws Tools Expectation Probability.
From Symlt Require Derivatives Integrals.
Open Scope R_scope.

(* Proves a conjunction of derivatives of rational functions and logarithms. *)
Ltac slopes :=
  repeat match goal with |- _ /\ _ => split end; (auto_derive; [repeat split; lra | field; repeat split; lra]).

Lemma proper (p G : R -> R) a b : (forall x, is_derive G x (p x)) -> (forall x, ex_derive p x) ->
  is_RInt p a b (G b - G a).
Proof. intros D C. apply (is_RInt_derive G p); intros; [apply D | apply (ex_derive_continuous p), C]. Qed.

Lemma finite_integral (p G : R -> R) (a b : R) : a < b -> (forall x, is_derive G x (p x)) ->
  (forall x, ex_derive p x) ->
  has_integral p a b (G b - G a).
Proof.
  intros L D C. rewrite <- (is_RInt_unique _ _ _ _ (proper p G a b D C)).
  apply Integrals.proper_integral. intros. apply (ex_derive_continuous p), C.
Qed.

Lemma no_atom S f p U V k : has_density S f p U V -> expect S (fun w => ite (f w = k) 1 0) = 0.
Proof.
  intros (Range & _ & _ & H). destruct (classic (exists w, f w = k)) as [[w E] | Never].
  - destruct (Range w) as [L%Rbar_lt_le G%Rbar_lt_le]. rewrite E in L, G.
    rewrite <- (H k k 0 L (Rle_refl k) G (is_RInt_point p k)) at 1. apply expect_equal. events.
  - apply (mean_same S _ _ _ _ (mean_constant S 0)); [| easy]. intro w. rewrite ite_no; eauto.
Qed.

Lemma below_point S f p (a : R) V (G : R -> R) t : has_density S f p a V -> a <= t -> Rbar_le t V ->
  (forall x, is_derive G x (p x)) -> (forall x, ex_derive p x) -> expect S (fun w => ite (f w <= t) 1 0) = G t - G a.
Proof.
  intros (Range & _ & _ & H) L U D C. rewrite <- (H a t _ (Rle_refl a) L U (proper p G a t D C)).
  apply expect_equal. intro w. destruct (Range w) as [Above _]. simpl in Above. events.
Qed.

Lemma affine (p q : R -> R) U V u v c : Rbar_lt U V -> has_integral p U V 1 ->
  filterlim (fun x => u * x + v) (from_above U) (from_above U) ->
  filterlim (fun x => u * x + v) (from_below V) (from_below V) ->
  (forall x : R, Rbar_lt U x -> q x = c * (u * p (u * x + v))) -> has_integral q U V c.
Proof.
  intros L H Left Right Same. assert (N : ~ Rbar_lt V U) by now apply Rbar_le_not_lt, Rbar_lt_le.
  apply (Integrals.integral_same U V c (fun x => c * (u * p (u * x + v)))); auto.
  rewrite <- (Rmult_1_r c) at 1. apply Integrals.integral_scale. left. split; [easy |].
  destruct H as [[_ H] | [[_ ?] | [? _]]]; [| lra | easy]. intros P HP. destruct (H P HP) as [A B HA HB Both].
  exists (fun x => A (u * x + v)) (fun x => B (u * x + v)); [exact (Left _ HA) | exact (Right _ HB) |].
  intros x y X Y. destruct (Both _ _ X Y) as (l & I & ?).
  exists l. split; [apply (is_RInt_comp_lin p u v x y l I) | easy].
Qed.

Lemma moved (p q : R -> R) v c : has_integral p m_infty p_infty 1 -> (forall x, q x = c * p (x + v)) ->
  has_integral q m_infty p_infty c.
Proof.
  intros H Same. apply (affine p q _ _ 1 v); try easy; [| | intros; now rewrite !Rmult_1_l];
    intros P [M HM]; exists (M - v); intros x X _; apply HM; [lra | easy | lra | easy].
Qed.

Lemma stretched (p q : R -> R) u c : 0 < u -> has_integral p 0 p_infty 1 ->
  (forall x, 0 < x -> q x = c * (u * p (u * x))) -> has_integral q 0 p_infty c.
Proof.
  intros U H Same. apply (affine p q _ _ u 0); try easy; [| | intros; rewrite Rplus_0_r; now apply Same].
  - intros P [e He]. exists (mkposreal _ (Rdiv_lt_0_compat e u (cond_pos e) U)). intros x X Positive. simpl in *.
    change (Rabs (x - 0) < e / u) in X. apply Rlt_div_r in X; [| easy]. apply He; [| nra].
    change (Rabs (u * x + 0 - 0) < e). cases; nra.
  - intros P [M HM]. exists (M / u). intros x X _. apply Rlt_div_l in X; [| easy]. apply HM; [lra | easy].
Qed.

(* Intervals on the two sides of m are equally likely; by Markov's inequality, so are the two half-lines. *)
Lemma symmetric_half S f m : integrable S f -> expect S (fun w => ite (f w = m) 1 0) = 0 ->
  (forall r, 0 < r -> expect S (fun w => ite (m - r <= f w <= m) 1 0) = expect S (fun w => ite (m <= f w <= m + r) 1
    0)) ->
  expect S (fun w => ite (f w <= m) 1 0) = 1 / 2.
Proof.
  intros I Atom Same. set (P := expect S _) in |- *.
  assert (A : integrable S (fun w => Rabs (f w - m))).
  { apply (below_sum S 1 _ _ _ I (proj1 (mean_constant S m))). events. }
  set (K := expect S (fun w => Rabs (f w - m))).
  assert (Bound : forall r, 0 < r -> Rabs (r * (2 * P - 1)) <= K).
  { intros r L. eapply (mean_abs_le S); [eapply mean_same | apply (mean_of _ _ A) |].
    - eapply (mean_linear S (2 * r)); [apply (mean_event S (fun w => f w <= m)) |].
      eapply (mean_linear S (- r)); [apply (mean_event S (fun w => f w = m)) |].
      eapply (mean_linear S (- r)); [apply (mean_event S (fun w => m - r <= f w <= m)) |].
      apply (mean_affine S r (- r) _ _ (mean_event S (fun w => m <= f w <= m + r))).
    - intro. reflexivity.
    - simpl. rewrite Atom, (Same r L). fold P. ring.
    - intro w. simpl. repeat match goal with |- context [ite ?Q 1 0] => destruct (ite_cases Q 1 0) as [[? ->] |
      [? ->]]; try lra end; events. }
  destruct (Req_dec (2 * P - 1) 0) as [| N%Rabs_pos_lt]; [lra |]. pose proof (Rabs_pos K). pose proof (Rle_abs K).
  assert (L : 0 < (Rabs K + 1) / Rabs (2 * P - 1)) by (apply Rdiv_lt_0_compat; lra).
  specialize (Bound _ L). rewrite Rabs_mult, Rabs_pos_eq in Bound by lra. unfold Rdiv in Bound.
  rewrite Rmult_assoc, Rinv_l in Bound; lra.
Qed.
