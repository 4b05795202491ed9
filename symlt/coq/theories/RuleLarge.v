(* Rationals made of machine words, for the steps whose numbers have hundreds of bits. *)
From Coq Require Import QArith.
From Bignums Require Import BigQ.
From Symlt Require Import RuleLinear.

Definition large : rationals.
Proof.
  refine {| number := bigQ; of_Z z := BigQ.Qz (BigZ.of_Z z); add := BigQ.add_norm; mul := BigQ.mul_norm;
            inv := BigQ.inv; pow a n := BigQ.power a (Z.of_N n); sign_of a := BigQ.compare a BigQ.zero;
            to_Q := BigQ.to_Q |}; intros.
  - abstract (simpl; now rewrite BigZ.spec_of_Z).
  - apply BigQ.spec_add_norm.
  - apply BigQ.spec_mul_norm.
  - apply BigQ.spec_inv.
  - apply BigQ.spec_power.
  - apply BigQ.spec_compare.
Defined.
