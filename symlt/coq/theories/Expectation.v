(* Linearity and order for the expectation, and the tools for the moments of a variable. *)
From Coq Require Import Reals Lra List Classical FunctionalExtensionality.
From Symlt Require Import DefNumbers DefSums DefVariables Tools Exponential Ranges.
Open Scope R_scope.

Ltac cases :=
  unfold Rabs, Rmin, Rmax in *;
  repeat match goal with
  | |- context [ite ?P ?x ?y] => destruct (ite_cases P x y) as [[? ->] | [? ->]]
  | |- context [Rcase_abs ?x] => destruct (Rcase_abs x)
  | |- context [Rle_dec ?x ?y] => destruct (Rle_dec x y)
  | _ : context [Rcase_abs ?x] |- _ => destruct (Rcase_abs x)
  end.

Section Space.
Variable S : space.

Definition mean (f : R -> R) (a : R) : Prop := integrable S f /\ expect S f = a.

Lemma mean_of f : integrable S f -> mean f (expect S f).
Proof. now split. Qed.

Lemma mean_same f g a b : mean f a -> (forall w, g w = f w) -> a = b -> mean g b.
Proof. now intros H ->%functional_extensionality <-. Qed.

Lemma mean_constant c : mean (fun _ => c) c.
Proof. apply space_constant. Qed.

Lemma mean_linear c f g a b : mean f a -> mean g b -> mean (fun w => c * f w + g w) (c * a + b).
Proof. intros [F <-] [G <-]. now apply space_linear. Qed.

Lemma mean_affine c d f a : mean f a -> mean (fun w => c * f w + d) (c * a + d).
Proof. intro H. apply (mean_linear c f (fun _ => d)); auto using mean_constant. Qed.

Lemma mean_le f g a b : mean f a -> mean g b -> (forall w, f w <= g w) -> a <= b.
Proof.
  intros F G H. destruct (mean_linear (-1) _ _ _ _ F G) as [I E].
  apply space_positive in I; [lra |]. intro w. specialize (H w). lra.
Qed.

Lemma mean_abs_le f g a b : mean f a -> mean g b -> (forall w, Rabs (f w) <= g w) -> Rabs a <= b.
Proof.
  intros F G H.
  assert (a <= b /\ -1 * a + 0 <= b); [| cases; lra].
  split; [apply (mean_le _ _ _ _ F G) | apply (mean_le _ _ _ _ (mean_affine _ _ _ _ F) G)];
    intro w; specialize (H w); cases; lra.
Qed.

Lemma below_sum c f g h : integrable S f -> integrable S g ->
  (forall w, Rabs (h w) <= c * (Rabs (f w) + Rabs (g w))) -> integrable S h.
Proof.
  intros F G H.
  assert (A : forall k, integrable S k -> integrable S (fun w => Rabs (k w))).
  { intros k K. apply (space_dominated S _ k K). intro. now rewrite Rabs_Rabsolu; right. }
  apply A, mean_of in F, G. destruct (mean_affine c 0 _ _ (mean_linear 1 _ _ _ _ F G)) as [I _].
  apply (space_dominated S _ _ I). intro w. eapply Rle_trans; [| apply Rle_abs]. specialize (H w). lra.
Qed.

Lemma integrable_bounded f : is_bounded f -> integrable S f.
Proof.
  intros [c H]. apply (space_dominated S f _ (proj1 (mean_constant c))). intro w. specialize (H w). cases; lra.
Qed.

Lemma mean_event (A : R -> Prop) : mean (fun w => ite (A w) 1 0) (expect S (fun w => ite (A w) 1 0)).
Proof. apply mean_of, integrable_bounded. exists 1. intro. cases; lra. Qed.

End Space.

Lemma power_cases x y : 0 <= x -> 0 < y -> x = 0 /\ x ** y = 0 \/ 0 < x /\ x ** y = exp (y * ln x).
Proof. intros [H | <-] Y; [right | left]; auto using pow_exp, zero_pow. Qed.

Lemma power_product x y p : 0 <= x -> 0 <= y -> 0 < p -> (x * y) ** p = x ** p * y ** p.
Proof.
  intros [X | <-] [Y | <-] P; rewrite ?Rmult_0_l, ?Rmult_0_r, ?zero_pow by easy; try ring.
  rewrite !pow_exp, ln_mult, <- exp_plus by nra. f_equal. ring.
Qed.

Lemma power_power x p q : 0 <= x -> 0 < p -> 0 < q -> (x ** p) ** q = x ** (q * p).
Proof.
  intros [X | <-] P Q; [| now rewrite !zero_pow by nra].
  rewrite !(pow_exp x), pow_exp, ln_exp by auto using exp_pos. f_equal. ring.
Qed.

Lemma power_one x : x ** 1 = x.
Proof. powers. ring. Qed.

Lemma abs_power_le x y : Rabs (x ** y) <= Rabs x ** y.
Proof.
  destruct (classic (integer y)) as [I | N]; [right; now apply abs_pow |].
  destruct (Rle_or_lt 0 x) as [X | X]; [rewrite !Rabs_pos_eq; auto using pow_nonneg; lra |].
  unfold power at 1. rewrite !ite_no, Rabs_R0 by (easy || lra). apply pow_nonneg, Rabs_pos.
Qed.

Lemma size_nonneg x p : Rabs (Rabs x ** p) = Rabs x ** p.
Proof. apply Rabs_pos_eq, pow_nonneg, Rabs_pos. Qed.

(* The one closure property of the moments from which most others follow. *)
Lemma moment_larger S c f g h p : has_moment S f p -> has_moment S g p -> 0 <= c ->
  (forall w, Rabs (h w) <= c * Rabs (f w) \/ Rabs (h w) <= c * Rabs (g w)) -> has_moment S h p.
Proof.
  intros [P F] [_ G] C H. split; [easy |]. apply (below_sum S (c ** p) _ _ _ F G). intro w. rewrite !size_nonneg.
  pose proof (pow_nonneg _ p C). pose proof (pow_nonneg _ p (Rabs_pos (f w))).
    pose proof (pow_nonneg _ p (Rabs_pos (g w))).
  destruct (H w) as [L | L]; apply (pow_le_base _ _ p) in L; auto using Rabs_pos; try lra;
    rewrite power_product in L by auto using Rabs_pos; nra.
Qed.

Lemma product_update a b f g j x : integer j -> a <= j -> j <= b -> (forall k, k <> j -> g k = f k) ->
  f j = 1 -> g j = x -> product g a b = product f a b * x.
Proof.
  intros I A B Same One <-. assert (J : In j (integers_between a b)) by now apply in_between.
  unfold product. induction (distinct_between a b) as [| k l New _ IH]; [easy |]. simpl. destruct J as [-> | J].
  - rewrite (map_ext_in g f), One; [ring |]. intros k K. apply Same. congruence.
  - rewrite IH, Same by congruence. ring.
Qed.
