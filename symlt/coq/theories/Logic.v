(* The facts of logic.facts. *)
From Coq Require Import Reals Classical.
From Symlt Require Import DefNumbers Tools.
Open Scope R_scope.

Lemma true_intro : True.
Proof. exact I. Qed.

Lemma false_elim (P : Prop) : False -> P.
Proof. tauto. Qed.

Lemma by_contradiction (P : Prop) : ~ (~ P) -> P.
Proof. apply NNPP. Qed.

Lemma excluded_middle (P : Prop) : P \/ ~ P.
Proof. apply classic. Qed.

Lemma and_intro (P Q : Prop) : P -> Q -> P /\ Q.
Proof. tauto. Qed.

Lemma and_left (P Q : Prop) : P /\ Q -> P.
Proof. tauto. Qed.

Lemma and_right (P Q : Prop) : P /\ Q -> Q.
Proof. tauto. Qed.

Lemma or_left (P Q : Prop) : P -> P \/ Q.
Proof. tauto. Qed.

Lemma or_right (P Q : Prop) : Q -> P \/ Q.
Proof. tauto. Qed.

Lemma or_elim (P Q R' : Prop) : P \/ Q -> (P -> R') -> (Q -> R') -> R'.
Proof. tauto. Qed.

Lemma exists_intro (A : R -> Prop) (x : R) : A x -> (exists t : R, A t).
Proof. eauto. Qed.

Lemma exists_elim (A : R -> Prop) (P : Prop) : (exists t : R, A t) -> (forall t : R, A t -> P) -> P.
Proof. intros [t H]; eauto. Qed.

Lemma ite_true (P : Prop) (x y : R) : P -> ite P x y = x.
Proof. apply ite_yes. Qed.

Lemma ite_false (P : Prop) (x y : R) : ~ P -> ite P x y = y.
Proof. apply ite_no. Qed.

Lemma not_and (P Q : Prop) : ~ (P /\ Q) -> ~ P \/ ~ Q.
Proof. apply not_and_or. Qed.

Lemma not_implies (P Q : Prop) : ~ (P -> Q) -> P /\ ~ Q.
Proof. apply imply_to_and. Qed.

Lemma not_forall (A : R -> Prop) : ~ (forall t : R, A t) -> (exists t : R, ~ A t).
Proof. apply not_all_ex_not. Qed.

Lemma not_exists (A : R -> Prop) : ~ (exists t : R, A t) -> (forall t : R, ~ A t).
Proof. apply not_ex_all_not. Qed.
