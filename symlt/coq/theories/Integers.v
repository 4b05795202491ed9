(* The facts of integers.facts. *)
From Coq Require Import Reals Lra Lia.
From Symlt Require Import DefNumbers Tools.
Open Scope R_scope.

Lemma integer_add (x y : R) : integer x -> integer y -> integer (x + y).
Proof. intros [a ->] [b ->]; rewrite <- plus_IZR; apply integer_IZR. Qed.

Lemma integer_sub (x y : R) : integer x -> integer y -> integer (x - y).
Proof. intros [a ->] [b ->]; rewrite <- minus_IZR; apply integer_IZR. Qed.

Lemma integer_mul (x y : R) : integer x -> integer y -> integer (x * y).
Proof. intros [a ->] [b ->]; rewrite <- mult_IZR; apply integer_IZR. Qed.

Lemma integer_neg (x : R) : integer x -> integer (- x).
Proof. intros [a ->]; rewrite <- opp_IZR; apply integer_IZR. Qed.

Lemma integer_abs (x : R) : integer x -> integer (Rabs x).
Proof. intros [a ->]; rewrite <- abs_IZR; apply integer_IZR. Qed.

Lemma integer_min (x y : R) : integer x -> integer y -> integer (Rmin x y).
Proof. now apply Rmin_case. Qed.

Lemma integer_max (x y : R) : integer x -> integer y -> integer (Rmax x y).
Proof. now apply Rmax_case. Qed.

Lemma integer_pow (x y : R) : integer x -> integer y -> 0 <= y -> integer (x ** y).
Proof. intros [a ->] I H; destruct (natural y I H) as [n ->]; rewrite power_INR, pow_IZR; apply integer_IZR. Qed.

Lemma integer_ite (P : Prop) (x y : R) : integer x -> integer y -> integer (ite P x y).
Proof. now destruct (ite_cases P x y) as [[_ ->]|[_ ->]]. Qed.

Lemma integer_floor (x : R) : integer (floor x).
Proof. apply integer_IZR. Qed.

Lemma integer_ceiling (x : R) : integer (ceiling x).
Proof. apply integer_neg, integer_floor. Qed.

Lemma integer_gap (x y : R) : integer x -> integer y -> x < y -> x + 1 <= y.
Proof. intros [a ->] [b ->] H%lt_IZR; rewrite <- plus_IZR; apply IZR_le; lia. Qed.

Lemma floor_le (x : R) : floor x <= x.
Proof. apply base_Int_part. Qed.

Lemma lt_floor (x : R) : x < floor x + 1.
Proof. unfold floor; destruct (base_Int_part x); lra. Qed.

Lemma le_ceiling (x : R) : x <= ceiling x.
Proof. unfold ceiling; generalize (floor_le (- x)); lra. Qed.

Lemma ceiling_lt (x : R) : ceiling x < x + 1.
Proof. unfold ceiling; generalize (lt_floor (- x)); lra. Qed.

Lemma induction (A : R -> Prop) (a n : R) :
  integer a -> A a -> (forall k : R, integer k -> a <= k -> A k -> A (k + 1)) -> integer n -> a <= n -> A n.
Proof.
  intros Ia Base Step In H. destruct (natural (n - a)) as [m E]; [now apply integer_sub | lra |].
  replace n with (a + INR m) by lra. clear E. induction m as [|m IH].
  - now rewrite Rplus_0_r.
  - rewrite S_INR, <- Rplus_assoc. apply Step; auto using integer_add, integer_INR. generalize (pos_INR m); lra.
Qed.

Lemma floor_mono (x y : R) : x <= y -> floor x <= floor y.
Proof.
  intro H. apply Rnot_lt_le; intros L%integer_gap; try apply integer_floor.
  generalize (floor_le x) (lt_floor y); lra.
Qed.

Lemma ceiling_mono (x y : R) : x <= y -> ceiling x <= ceiling y.
Proof. intro; apply Ropp_le_contravar, floor_mono; lra. Qed.
