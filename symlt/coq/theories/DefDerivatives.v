(* Derivatives. The operator [continuous] is Coquelicot's own. *)
From Coq Require Import Reals.
From Coquelicot Require Import Coquelicot.

Definition has_derivative (f : R -> R) (x a : R) : Prop := is_derive f x a.
Definition derivative (f : R -> R) (x : R) : R := Derive f x.
