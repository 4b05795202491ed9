(* What can be said of random variables: bounds, moments, independence and identical distribution. *)
From Coq Require Import Reals.
From Symlt Require Export DefSpace.
From Symlt Require Import DefNumbers DefSums.
Open Scope R_scope.

Definition is_bounded (f : R -> R) : Prop := exists c, forall w, Rabs (f w) <= c.
Definition has_moment (S : space) (f : R -> R) (p : R) : Prop := 0 < p /\ integrable S (fun w => Rabs (f w) ** p).

(* f is a function of g. *)
Definition determined (f g : R -> R) : Prop := forall x y, g x = g y -> f x = f y.

Definition independent (S : space) (f g : R -> R) : Prop :=
  forall h k, determined h f -> determined k g -> integrable S h -> integrable S k ->
  integrable S (fun w => h w * k w) /\ expect S (fun w => h w * k w) = expect S h * expect S k.

(* Each G k is an integrable function of F k. *)
Definition functions_of (S : space) (G F : R -> R -> R) (a b : R) : Prop :=
  forall k, integer k -> a <= k -> k <= b -> determined (G k) (F k) /\ integrable S (G k).

Definition mutually_independent (S : space) (F : R -> R -> R) (a b : R) : Prop :=
  forall G, functions_of S G F a b ->
  integrable S (fun w => product (fun k => G k w) a b) /\
  expect S (fun w => product (fun k => G k w) a b) = product (fun k => expect S (G k)) a b.

(* f is a product of integrable functions of the members whose indices satisfy A. *)
Definition built_from (S : space) (F : R -> R -> R) (a b : R) (A : R -> Prop) (f : R -> R) : Prop :=
  exists G, functions_of S G F a b /\ (forall k, ~ A k -> G k = fun _ => 1) /\
            f = fun w => product (fun k => G k w) a b.

Definition same_law (S : space) (f g : R -> R) : Prop :=
  forall h : R -> R, integrable S (fun w => h (f w)) \/ integrable S (fun w => h (g w)) ->
  integrable S (fun w => h (f w)) /\ integrable S (fun w => h (g w)) /\
  expect S (fun w => h (f w)) = expect S (fun w => h (g w)).
