(* Sums, products and extremes of f(k) over the integers k with a <= k <= b. *)
From Coq Require Import Reals List.
From Symlt Require Import DefNumbers.
Open Scope R_scope.

Definition integers_between (a b : R) : list R :=
  map (fun i => ceiling a + INR i) (seq 0 (Z.to_nat (Int_part (b - ceiling a) + 1))).

Definition sum (f : R -> R) (a b : R) : R := fold_right Rplus 0 (map f (integers_between a b)).
Definition product (f : R -> R) (a b : R) : R := fold_right Rmult 1 (map f (integers_between a b)).
Definition maximum (f : R -> R) (a b : R) : R := fold_right Rmax (f (ceiling a)) (map f (integers_between a b)).
Definition minimum (f : R -> R) (a b : R) : R := fold_right Rmin (f (ceiling a)) (map f (integers_between a b)).
