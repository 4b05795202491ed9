(* The series of f(k) over the integers k >= a. *)
From Coq Require Import Reals.
From Coquelicot Require Import Coquelicot.
From Symlt Require Import DefNumbers.
Open Scope R_scope.

Definition summable (f : R -> R) (a : R) : Prop := ex_series (fun n => f (ceiling a + INR n)).
Definition series (f : R -> R) (a : R) : R := Series (fun n => f (ceiling a + INR n)).
