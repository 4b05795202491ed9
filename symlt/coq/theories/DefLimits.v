(* Limits at a real or at an infinity. They are two-sided, and leave out the point itself. *)
From Coq Require Import Reals.
From Coquelicot Require Import Coquelicot.

Definition near (A : R -> Prop) (U : Rbar) : Prop := Rbar_locally' U A.
Definition tends (f : R -> R) (U V : Rbar) : Prop := is_lim f U V.
Definition limit (f : R -> R) (U : Rbar) : R := real (Lim f U).
