(* Integers among the reals, case distinctions and powers. Every function is total. *)
From Coq Require Import Reals.
Open Scope R_scope.

Definition integer (x : R) : Prop := exists z : Z, x = IZR z.
Definition floor (x : R) : R := IZR (Int_part x).
Definition ceiling (x : R) : R := - floor (- x).

(* x if P holds, and y if not. *)
Definition ite (P : Prop) (x y : R) : R := if ClassicalDedekindReals.sig_not_dec P then x else y.

(* The integer power if y is an integer, so that 0 ** 0 = 1; else exp (y ln x) if x is positive; else 0. *)
Definition power (x y : R) : R := ite (integer y) (powerRZ x (Int_part y)) (ite (0 < x) (exp (y * ln x)) 0).
Infix "**" := power (at level 30, right associativity) : R_scope.
