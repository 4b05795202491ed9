(* Signed integrals over an open interval: the limit of Riemann integrals, as both ends are approached from within. *)
From Coq Require Import Reals.
From Coquelicot Require Import Coquelicot.
Open Scope R_scope.

Definition from_above (U : Rbar) : (R -> Prop) -> Prop := within (fun x : R => Rbar_lt U x) (Rbar_locally U).
Definition from_below (V : Rbar) : (R -> Prop) -> Prop := within (fun x : R => Rbar_lt x V) (Rbar_locally V).

Definition has_integral (f : R -> R) (U V : Rbar) (a : R) : Prop :=
  (Rbar_lt U V /\ is_RInt_gen f (from_above U) (from_below V) a) \/
  (U = V /\ a = 0) \/
  (Rbar_lt V U /\ is_RInt_gen f (from_above V) (from_below U) (- a)).

(* The one such a, if there is one. *)
Definition integral (f : R -> R) (U V : Rbar) : R := @iota R_CompleteSpace (has_integral f U V).
