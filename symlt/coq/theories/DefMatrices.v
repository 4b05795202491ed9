(* The inverse of a matrix whose rows and columns are the integers from 1 to n. *)
From Coq Require Import Reals.
From Coquelicot Require Import Coquelicot.
From Symlt Require Import DefNumbers DefSums.
Open Scope R_scope.

(* G F = I *)
Definition left_inverts (G F : R -> R -> R) (n : R) : Prop :=
  forall i, integer i -> 1 <= i -> i <= n -> forall j, integer j -> 1 <= j -> j <= n ->
  sum (fun k => G i k * F k j) 1 n = ite (i = j) 1 0.

Definition invertible (F : R -> R -> R) (n : R) : Prop := exists G, left_inverts G F n.

(* All inverses of F have the same entry (i, j), which is therefore the supremum of these entries. *)
Definition inverse (F : R -> R -> R) (n i j : R) : R :=
  real (Lub_Rbar (fun x => exists G, left_inverts G F n /\ G i j = x)).
