(* A probability space whose outcomes are reals, known by its expectation: linear, monotone and of mass 1. *)
From Coq Require Import Reals.
Open Scope R_scope.

Record space : Type := {
  integrable : (R -> R) -> Prop;
  expect : (R -> R) -> R;
  space_constant : forall c, integrable (fun _ => c) /\ expect (fun _ => c) = c;
  space_linear : forall c f g, integrable f -> integrable g ->
    integrable (fun w => c * f w + g w) /\ expect (fun w => c * f w + g w) = c * expect f + expect g;
  space_monotone : forall f g, integrable f -> integrable g -> (forall w, f w <= g w) -> expect f <= expect g
}.

(* There is one: all the mass at 0. A replayed proof uses it where any space will do. *)
Definition some_space : space.
Proof. refine {| integrable := fun _ => True; expect := fun f => f 0 |}; auto. Defined.
