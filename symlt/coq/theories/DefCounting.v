(* Factorials and binomial coefficients. Claims use them at integers only. *)
From Coq Require Import Reals.
From Symlt Require Import DefNumbers.
Open Scope R_scope.

Definition factorial (n : R) : R := INR (fact (Z.to_nat (Int_part n))).
Definition binomial (n k : R) : R := ite (0 <= k <= n) (factorial n / (factorial k * factorial (n - k))) 0.
