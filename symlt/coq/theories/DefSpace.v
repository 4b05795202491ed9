(* A probability space whose outcomes are reals, known by its expectation.

   Measurability is not mentioned: read every function of the outcome as a measurable one. The fields then hold of the
   Lebesgue integral for any probability measure, and no formula can name a function that is not measurable. *)
From Coq Require Import Reals Lra.
Open Scope R_scope.

Record space : Type := {
  integrable : (R -> R) -> Prop;
  expect : (R -> R) -> R;
  space_constant : forall c, integrable (fun _ => c) /\ expect (fun _ => c) = c;
  space_linear : forall c f g, integrable f -> integrable g ->
    integrable (fun w => c * f w + g w) /\ expect (fun w => c * f w + g w) = c * expect f + expect g;
  space_positive : forall f, integrable f -> (forall w, 0 <= f w) -> 0 <= expect f;
  space_dominated : forall f g, integrable g -> (forall w, Rabs (f w) <= Rabs (g w)) -> integrable f;
  (* A variable that is not negative, and has mean 0, vanishes almost surely. *)
  space_null : forall f g, integrable f -> integrable g -> (forall w, 0 <= f w /\ (f w = 0 -> g w = 0)) ->
    expect f = 0 -> expect g = 0
}.

(* All the mass at one outcome. *)
Definition point_mass (x : R) : space.
Proof. refine {| integrable := fun _ => True; expect := fun f => f x |}; auto. intros f g _ _ H. apply H. Defined.

(* A replayed proof uses this one where any space will do. *)
Definition some_space : space := point_mass 0.

(* S with probability p, and T otherwise. A p outside [0, 1] counts as the nearer end. *)
Definition mixture (p : R) (S T : space) : space.
Proof.
  set (q := Rmax 0 (Rmin 1 p)).
  assert (Q : 0 <= q <= 1) by (unfold q, Rmax, Rmin; repeat destruct Rle_dec; lra).
  refine {| integrable := fun f => integrable S f /\ integrable T f;
            expect := fun f => q * expect S f + (1 - q) * expect T f |}.
  - intro c. destruct (space_constant S c) as [? ->], (space_constant T c) as [? ->]. split; [tauto | ring].
  - intros c f g [Sf Tf] [Sg Tg].
    destruct (space_linear S c f g Sf Sg) as [? ->], (space_linear T c f g Tf Tg) as [? ->]. split; [tauto | ring].
  - intros f [Sf Tf] H. pose proof (space_positive S f Sf H). pose proof (space_positive T f Tf H). nra.
  - intros f g [Sg Tg] H. split; eapply space_dominated; eauto.
  - intros f g [Sf Tf] [Sg Tg] H Zero.
    pose proof (space_positive S f Sf (fun w => proj1 (H w))).
      pose proof (space_positive T f Tf (fun w => proj1 (H w))).
    assert (A : q * expect S f = 0) by nra. assert (B : (1 - q) * expect T f = 0) by lra.
    apply Rmult_integral in A as [A | A], B as [B | B];
      rewrite ?(space_null S f g Sf Sg H A), ?(space_null T f g Tf Tg H B); nra.
Defined.
