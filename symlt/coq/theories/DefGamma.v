(* The gamma function: Euler's integral for x > 0, extended to the left by gamma (x) = gamma (x + 1) / x. *)
From Coq Require Import Reals.
From Coquelicot Require Import Coquelicot.
From Symlt Require Import DefNumbers DefIntegrals.
Open Scope R_scope.

Fixpoint gamma_shifted (n : nat) (x : R) : R :=
  match n with
  | O => integral (fun t => t ** (x - 1) * exp (- t)) (Finite 0) p_infty
  | S m => gamma_shifted m (x + 1) / x
  end.

(* The shift is the least natural number n with x + n > 0. *)
Definition gamma (x : R) : R := gamma_shifted (Z.to_nat (up (- x))) x.
