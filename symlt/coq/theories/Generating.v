(* Moments from a generating function: it may be differentiated under the expectation. *)
From Coq Require Import Reals Lra.
From Coquelicot Require Import Coquelicot.
From Symlt Require Import DefNumbers DefVariables Tools Exponential Expectation.
Open Scope R_scope.

Lemma exp_remainder y : 0 <= exp y - 1 - y <= y ^ 2 * exp (Rabs y).
Proof.
  pose proof (exp_tangent y). pose proof (exp_tangent (- y)). pose proof (exp_pos y).
  assert (exp y * exp (- y) = 1) by (rewrite <- exp_plus, <- exp_0; f_equal; ring).
  assert (exp y - 1 <= y * exp y) by nra. split; [lra |]. cases.
  - assert (y * (exp y - 1) <= y * y) by nra. assert (0 <= y ^ 2 * (exp (- y) - 1)) by (apply Rmult_le_pos; nra). nra.
  - assert (y * (exp y - 1) <= y * (y * exp y)) by nra. nra.
Qed.

Lemma exp_size d x : exp (d * Rabs x) <= exp (d * x) + exp (- d * x).
Proof. pose proof (exp_pos (d * x)). pose proof (exp_pos (- d * x)).
  cases; [replace (d * - x) with (- d * x) by ring |]; lra. Qed.

(* The first two terms of exp (h x), against a larger exponential. *)
Lemma exp_expansion d h x : 0 < d -> Rabs h <= d ->
  d * Rabs x <= exp (3 * d * Rabs x) /\ d ^ 2 * Rabs (exp (h * x) - 1 - h * x) <= h ^ 2 * exp (3 * d * Rabs x).
Proof.
  intros D H. pose proof (Rabs_pos x). pose proof (exp_tangent (d * Rabs x)). set (e := exp (d * Rabs x)) in *.
  split; [pose proof (exp_tangent (3 * d * Rabs x)); nra |].
  replace (exp (3 * d * Rabs x)) with (e * e * e) by (unfold e; rewrite <- !exp_plus; f_equal; ring).
  destruct (exp_remainder (h * x)) as [L U]. rewrite Rabs_pos_eq by easy.
  assert (exp (Rabs (h * x)) <= e) by (apply exp_le; rewrite Rabs_mult; nra).
  assert (0 <= d * Rabs x) by nra. assert (Square : d ^ 2 * x ^ 2 <= e * e) by (rewrite <- (pow2_abs x); nra).
  assert (exp (h * x) - 1 - h * x <= (h * x) ^ 2 * e) by (pose proof (pow2_ge_0 (h * x)); nra).
  apply (Rmult_le_compat_l (h ^ 2 * e)) in Square; [| apply Rmult_le_pos; nra]. pose proof (pow2_ge_0 d). nra.
Qed.

Section Variable_.
Variables (S : space) (f : R -> R) (r : R).
Hypothesis R_positive : 0 < r.

Definition tilted (g M : R -> R) : Prop := forall s, Rabs s < r -> mean S (fun w => g w * exp (s * f w)) (M s).

Lemma tilted_derivative g M M' : tilted g M -> (forall s, Rabs s < r -> is_derive M s (M' s)) ->
  tilted (fun w => g w * f w) M'.
Proof.
  intros T D s Hs. set (d := (r - Rabs s) / 4). assert (Hd : 0 < d) by (unfold d; lra).
  assert (Near : forall h, Rabs h <= 3 * d -> Rabs (s + h) < r) by (intros; unfold d in *; cases; lra).
  set (B := fun w => Rabs (g w * exp (s * f w)) * exp (3 * d * Rabs (f w))).
  assert (IB : integrable S B).
  { destruct (T (s + 3 * d)) as [I _], (T (s + - (3 * d))) as [J _]; try (apply Near; cases; lra).
    apply (below_sum S 1 _ _ _ I J). intro w. unfold B.
    rewrite !Rmult_plus_distr_r, !exp_plus, <- !(Rmult_assoc (g w)), !(Rabs_mult _ (exp (_ * f w))), !Rabs_mult,
      !Rabs_Rabsolu.
    rewrite !(Rabs_pos_eq (exp _)) by (left; apply exp_pos). pose proof (exp_size (3 * d) (f w)).
    assert (0 <= Rabs (g w) * exp (s * f w)) by (apply Rmult_le_pos; [apply Rabs_pos | left; apply exp_pos]). nra. }
  assert (I : integrable S (fun w => g w * f w * exp (s * f w))).
  { apply (below_sum S (/ d) _ _ _ IB IB). intro w. apply (Rmult_le_reg_l d); [easy |].
    rewrite <- (Rmult_assoc d (/ d)), Rinv_r by lra. pose proof (Rle_abs (B w)). pose proof (Rabs_pos (B w)).
    replace (g w * f w * exp (s * f w)) with (g w * exp (s * f w) * f w) by ring. rewrite Rabs_mult.
    destruct (exp_expansion d d (f w)) as [L _]; [easy | cases; lra |].
    apply (Rmult_le_compat_l _ _ _ (Rabs_pos (g w * exp (s * f w)))) in L. fold (B w) in L. lra. }
  split; [easy |]. set (A := expect S _). rewrite <- (is_derive_unique _ _ _ (D s Hs)). symmetry.
  apply is_derive_unique, is_derive_Reals. intros e He. set (K := expect S B / d ^ 2).
  assert (Small : 0 < Rmin d (e / (Rabs K + 1))).
  { apply Rmin_pos, Rdiv_lt_0_compat; auto. pose proof (Rabs_pos K). lra. }
  exists (mkposreal _ Small). intros h Nonzero [H1 H2]%Rmin_Rgt_l.
  assert (Close : Rabs (- h * A + (-1 * M s + M (s + h))) <= h ^ 2 / d ^ 2 * expect S B + 0).
  { eapply (mean_abs_le S); [apply mean_linear, mean_linear; [apply (mean_of _ _ I) | now apply T | apply T, Near; lra]
                           | apply mean_affine, mean_of, IB |].
    intro w. simpl. rewrite Rmult_plus_distr_r, exp_plus. unfold B.
    replace (_ + (_ + _)) with (g w * exp (s * f w) * (exp (h * f w) - 1 - h * f w)) by ring.
      rewrite (Rabs_mult _ (_ - _)).
    destruct (exp_expansion d h (f w)) as [_ L]; try lra. apply (Rmult_le_reg_l (d ^ 2)); [nra |].
    apply (Rmult_le_compat_l _ _ _ (Rabs_pos (g w * exp (s * f w)))) in L.
    eapply Rle_trans; [| eapply Rle_trans; [exact L |]]; right; field; lra. }
  replace (_ + (_ + _)) with (h * ((M (s + h) - M s) / h - A)) in Close by now field.
  replace (_ + 0) with (Rabs h ^ 2 * K) in Close by (rewrite pow2_abs; unfold K; field; lra).
  rewrite Rabs_mult in Close. apply Rabs_pos_lt in Nonzero. pose proof (Rabs_pos K). pose proof (Rle_abs K).
  apply Rlt_div_r in H2; [| lra]. apply Rle_lt_trans with (Rabs h * K); nra.
Qed.

Variables K K1 K2 K3 K4 : R -> R.
Hypothesis generating : forall s, Rabs s < r -> mean S (fun w => exp (s * f w)) (exp (K s)).

Lemma all_moments q : 0 < q -> has_moment S f q.
Proof.
  intro Q. split; [easy |]. set (c := r / 2 / q). assert (C : 0 < c) by (apply Rdiv_lt_0_compat; lra).
  destruct (generating (r / 2)) as [I _], (generating (- (r / 2))) as [J _]; try (cases; lra).
  apply (below_sum S (exp (- q * ln c)) _ _ _ I J). intro w.
  rewrite size_nonneg, !(Rabs_pos_eq (exp _)) by (left; apply exp_pos).
  eapply Rle_trans; [| apply Rmult_le_compat_l, exp_size; left; apply exp_pos]. rewrite <- exp_plus.
  destruct (power_cases _ q (Rabs_pos (f w)) Q) as [[_ ->] | [X ->]]; [left; apply exp_pos | apply exp_le].
  assert (L : ln (c * Rabs (f w)) <= c * Rabs (f w) - 1) by (apply log_tangent; nra). rewrite ln_mult in L by easy.
  replace (r / 2) with (q * c) by (unfold c; field; lra). nra.
Qed.

Hypothesis cumulants : forall s, Rabs s < r ->
  is_derive K s (K1 s) /\ is_derive K1 s (K2 s) /\ is_derive K2 s (K3 s) /\ is_derive K3 s (K4 s).

Lemma four_moments m1 m2 m3 m4 : K1 0 = m1 -> K1 0 ^ 2 + K2 0 = m2 -> K1 0 ^ 3 + 3 * K1 0 * K2 0 + K3 0 = m3 ->
  K1 0 ^ 4 + 6 * K1 0 ^ 2 * K2 0 + 3 * K2 0 ^ 2 + 4 * K1 0 * K3 0 + K4 0 = m4 ->
  expect S f = m1 /\ expect S (fun w => f w ** 2) = m2 /\ expect S (fun w => f w ** 3) = m3 /\
  expect S (fun w => f w ** 4) = m4.
Proof.
  intros <- <- <- <-.
  assert (T0 : tilted (fun _ => 1) (fun s => exp (K s))).
  { intros s H. apply (mean_same S _ _ _ _ (generating s H)); intros; ring. }
  assert (T1 := tilted_derivative _ _ (fun s => exp (K s) * K1 s) T0).
  assert (Zero : Rabs 0 < r) by now rewrite Rabs_R0.
  Ltac slope cumulants :=
    let s := fresh in let H := fresh in intros s H; destruct (cumulants s H) as (D0 & D1 & D2 & D3);
    auto_derive; [repeat split; eexists; eassumption |];
    change (fun x => ?g x) with g;
    rewrite ?(is_derive_unique _ _ _ D0), ?(is_derive_unique _ _ _ D1), ?(is_derive_unique _ _ _ D2),
      ?(is_derive_unique _ _ _ D3); ring.
  lapply T1; [clear T1; intro T1 | slope cumulants].
  lapply (tilted_derivative _ _ (fun s => exp (K s) * (K1 s ^ 2 + K2 s)) T1); [intro T2 | slope cumulants].
  lapply (tilted_derivative _ _ (fun s => exp (K s) * (K1 s ^ 3 + 3 * K1 s * K2 s + K3 s)) T2);
    [intro T3 | slope cumulants].
  lapply (tilted_derivative _ _
    (fun s => exp (K s) * (K1 s ^ 4 + 6 * K1 s ^ 2 * K2 s + 3 * K2 s ^ 2 + 4 * K1 s * K3 s + K4 s)) T3);
    [intro T4 | slope cumulants].
  assert (One : exp (K 0) = 1).
  { rewrite <- (proj2 (T0 0 Zero)). apply (mean_same S _ _ _ _ (mean_constant S 1)); [| easy].
    intro. rewrite Rmult_0_l, exp_0. ring. }
  repeat split; [apply (mean_same S _ _ _ _ (T1 0 Zero)) | apply (mean_same S _ _ _ _ (T2 0 Zero))
                | apply (mean_same S _ _ _ _ (T3 0 Zero)) | apply (mean_same S _ _ _ _ (T4 0 Zero))];
    intros; rewrite ?One, ?Rmult_0_l, ?exp_0; powers; ring.
Qed.
End Variable_.
