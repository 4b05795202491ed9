(* The rule [congruence], one equation at a time. The rules assume, discharge, detach, generalize and specialize are
   Coq's own variables, functions and applications, and the rule fact applies the lemma of that name. *)
From Coq Require Import Reals.

Lemma congruence (A : R -> Prop) (a b : R) : a = b -> A a -> A b.
Proof. now intros <-. Qed.
