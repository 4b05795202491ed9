(* The rule [linear], by reflection: multiply out with rational coefficients, as kernel/polynomial.py does. *)
From Coq Require Import QArith Qreals Reals Lra List RMicromega.
From Symlt Require Import DefNumbers Tools.
Open Scope R_scope.

(* The terms of a step. A divisor is constant. *)
Inductive expression :=
  | Num (z : Z) | Atom (i : nat) | Neg (a : expression) | Pow (a : expression) (n : N)
  | Add (a b : expression) | Sub (a b : expression) | Mul (a b : expression) | Div (a b : expression).

Fixpoint meaning (xs : list R) (e : expression) : R :=
  match e with
  | Num z => IZR z
  | Atom i => nth i xs 0
  | Neg a => - meaning xs a
  | Pow a n => meaning xs a ** IZR (Z.of_N n)
  | Add a b => meaning xs a + meaning xs b
  | Sub a b => meaning xs a - meaning xs b
  | Mul a b => meaning xs a * meaning xs b
  | Div a b => meaning xs a / meaning xs b
  end.

Inductive sign := Le | Lt | Eq.
Definition holds s (a b : R) := match s with Le => a <= b | Lt => a < b | Eq => a = b end.

Inductive premises := Done | Given (weight : expression) (s : sign) (a b : expression) (rest : premises).

Fixpoint implied xs ps (P : Prop) : Prop :=
  match ps with Done => P | Given _ s a b ps => holds s (meaning xs a) (meaning xs b) -> implied xs ps P end.

(* A way to compute with rationals: [small] below, or [large] of RuleLarge.v. *)
Record rationals := {
  number : Type;
  of_Z : Z -> number;
  add : number -> number -> number;
  mul : number -> number -> number;
  inv : number -> number;
  pow : number -> N -> number;
  sign_of : number -> comparison;
  to_Q : number -> Q;
  of_Z_Q : forall z, to_Q (of_Z z) == z # 1;
  add_Q : forall a b, to_Q (add a b) == to_Q a + to_Q b;
  mul_Q : forall a b, to_Q (mul a b) == to_Q a * to_Q b;
  inv_Q : forall a, to_Q (inv a) == / to_Q a;
  pow_Q : forall a n, to_Q (pow a n) == to_Q a ^ Z.of_N n;
  sign_Q : forall a, sign_of a = (to_Q a ?= 0)%Q
}.

Definition reduce (c : Q) := match Qden c with xH => c | _ => Qred c end.

Definition small : rationals.
Proof.
  assert (H : forall c, reduce c == c) by (intro c; unfold reduce; destruct (Qden c); auto using Qred_correct, Qeq_refl).
  refine {| number := Q; of_Z z := z # 1; add a b := reduce (a + b); mul a b := reduce (a * b); inv := Qinv;
            pow a n := (a ^ Z.of_N n)%Q; sign_of a := (Qnum a ?= 0)%Z; to_Q a := a |}; try easy.
  abstract (intro; unfold Qcompare; simpl; now rewrite Z.mul_1_r).
Defined.

Section Polynomials.
Variable K : rationals.

(* [Horner p q] is p + x q, where x is the first atom and p speaks of the atoms after it. *)
Inductive poly := Constant (c : number K) | Horner (p q : poly).

Definition real c := Q2R (to_Q K c).

Fixpoint value (atoms : list R) (p : poly) : R :=
  match p with Constant c => real c | Horner p q => value (tl atoms) p + hd 0 atoms * value atoms q end.

Definition vanishes p :=
  match p with Constant c => match sign_of K c with Datatypes.Eq => true | _ => false end | _ => false end.
Definition horner p q := match p with Constant _ => if vanishes q then p else Horner p q | _ => Horner p q end.
Definition nought := Constant (of_Z K 0).
Definition unity := Constant (of_Z K 1).

Fixpoint shift c p := match p with Constant d => Constant (add K c d) | Horner p q => Horner (shift c p) q end.

Fixpoint plus p q :=
  if vanishes p then q else if vanishes q then p else
  match p, q with
  | Constant c, _ => shift c q
  | _, Constant c => shift c p
  | Horner a b, Horner c d => horner (plus a c) (plus b d)
  end.

Fixpoint scale c p :=
  if vanishes p then p else
  match p with Constant d => Constant (mul K c d) | Horner p q => horner (scale c p) (scale c q) end.

Fixpoint times p q :=
  if vanishes p then p else
  match p with
  | Constant c => scale c q
  | Horner a b =>
      let fix by_a q :=
        match q with Constant c => horner (scale c a) nought | Horner r s => horner (times a r) (by_a s) end in
      plus (by_a q) (horner nought (times b q))
  end.

Definition raise p (n : N) := match p with Constant c => Constant (pow K c n) | _ => N.iter n (times p) unity end.

Fixpoint atom i := match i with O => Horner nought unity | S i => Horner (atom i) nought end.

Definition both (f : poly -> poly -> poly) p q := match p, q with Some p, Some q => Some (f p q) | _, _ => None end.

Fixpoint expand (e : expression) : option poly :=
  match e with
  | Num z => Some (Constant (of_Z K z))
  | Atom i => Some (atom i)
  | Neg a => option_map (scale (of_Z K (-1))) (expand a)
  | Pow a n => option_map (fun p => raise p n) (expand a)
  | Add a b => both plus (expand a) (expand b)
  | Sub a b => both (fun p q => plus p (scale (of_Z K (-1)) q)) (expand a) (expand b)
  | Mul a b => both times (expand a) (expand b)
  | Div a b => match expand b with Some (Constant c) => option_map (scale (inv K c)) (expand a) | _ => None end
  end.

Lemma real_Z z : real (of_Z K z) = IZR z.
Proof. unfold real; rewrite (Qeq_eqR _ _ (of_Z_Q K z)). unfold Q2R; simpl; lra. Qed.

Lemma real_add a b : real (add K a b) = real a + real b.
Proof. unfold real; rewrite <- Q2R_plus; apply Qeq_eqR, add_Q. Qed.

Lemma real_mul a b : real (mul K a b) = real a * real b.
Proof. unfold real; rewrite <- Q2R_mult; apply Qeq_eqR, mul_Q. Qed.

Lemma real_inv a : real (inv K a) = / real a.
Proof.
  unfold real; rewrite (Qeq_eqR _ _ (inv_Q K a)). destruct (Qeq_dec (to_Q K a) 0) as [E|]; [|now apply Q2R_inv].
  rewrite (Qeq_eqR _ _ (Qinv_comp _ _ E)), (Qeq_eqR _ _ E), Q2R_0, Rinv_0. apply Q2R_0.
Qed.

Lemma real_sign a : match sign_of K a with Datatypes.Eq => real a = 0 | Gt => 0 < real a | _ => True end.
Proof. unfold real; rewrite sign_Q, <- Q2R_0. case Qcompare_spec; auto using Qeq_eqR, Qlt_Rlt. Qed.

Lemma if_vanishes p a b xs x :
  (value xs p = 0 -> value xs a = x) -> value xs b = x -> value xs (if vanishes p then a else b) = x.
Proof. destruct p as [c|]; auto. generalize (real_sign c); simpl; destruct sign_of; auto. Qed.

Lemma value_horner p q xs : value xs (horner p q) = value (tl xs) p + hd 0 xs * value xs q.
Proof. destruct p; [apply if_vanishes; [intros ->|]|]; simpl; lra. Qed.

Lemma value_shift c p : forall xs, value xs (shift c p) = real c + value xs p.
Proof. induction p; intro; simpl; rewrite ?real_add, ?IHp1; lra. Qed.

Lemma value_plus p : forall q xs, value xs (plus p q) = value xs p + value xs q.
Proof.
  induction p; intros q xs; cbn [plus]; do 2 (apply if_vanishes; [lra|]); destruct q;
    rewrite ?value_shift, ?value_horner, ?IHp1, ?IHp2; simpl; lra.
Qed.

Lemma value_scale c p : forall xs, value xs (scale c p) = real c * value xs p.
Proof.
  induction p; intro; cbn [scale]; (apply if_vanishes; [intros ->; lra|]);
    rewrite ?value_horner, ?IHp1, ?IHp2; simpl; rewrite ?real_mul; lra.
Qed.

Lemma value_times p : forall q xs, value xs (times p q) = value xs p * value xs q.
Proof.
  induction p; intros q xs; cbn [times]; (apply if_vanishes; [intros ->; lra|]); [apply value_scale|].
  rewrite value_plus, value_horner, IHp2. set (by_a := fix by_a (q : poly) : poly := _).
  assert (E : value xs (by_a q) = value (tl xs) p1 * value xs q).
  { induction q; simpl; rewrite value_horner, ?value_scale, ?IHp1, ?IHq2; simpl; rewrite ?real_Z; lra. }
  rewrite E; simpl; rewrite real_Z; lra.
Qed.

Lemma value_raise p n xs : value xs (raise p n) = value xs p ** IZR (Z.of_N n).
Proof.
  rewrite power_IZR. destruct p as [c|a b]; unfold raise.
  - simpl; unfold real. rewrite (Qeq_eqR _ _ (pow_Q K c n)). apply Q2RpowerRZ; right; apply Z.le_ge, N2Z.is_nonneg.
  - generalize (Horner a b); intro p. rewrite <- N_nat_Z, <- pow_powerRZ, Nnat.N2Nat.inj_iter.
    induction (N.to_nat n) as [|k IH]; [apply real_Z|]. simpl; rewrite <- IH; apply value_times.
Qed.

Lemma value_atom i : forall xs, value xs (atom i) = nth i xs 0.
Proof. induction i; intros [|x xs]; simpl; rewrite ?IHi, !real_Z; try destruct i; simpl; lra. Qed.

Lemma value_expand xs e : forall p, expand e = Some p -> value xs p = meaning xs e.
Proof.
  induction e; simpl; intro; try destruct (expand e); try destruct (expand e1);
    try (destruct (expand e2) as [q|]; [|easy]); try (destruct q; easy); try easy.
  all: try match goal with |- match ?q with Constant _ => _ | _ => _ end = _ -> _ => destruct q; [|easy] end.
  all: intros [= <-]; rewrite <- ?(IHe _ eq_refl), <- ?(IHe1 _ eq_refl), <- ?(IHe2 _ eq_refl);
    rewrite ?value_atom, ?value_raise, ?value_plus, ?value_times, ?value_scale; simpl; rewrite ?real_inv, ?real_Z; lra.
Qed.

(* Whether e is a constant c with 0 <= c, 0 < c or 0 = c. *)
Definition decide s e :=
  match expand e with
  | Some (Constant c) => match sign_of K c, s with Datatypes.Eq, (Le | Eq) | Gt, (Le | Lt) => true | _, _ => false end
  | _ => false
  end.

Lemma decide_holds xs s e : decide s e = true -> holds s 0 (meaning xs e).
Proof.
  unfold decide. destruct (expand e) as [[c|]|] eqn:E; try easy. rewrite <- (value_expand xs e _ E).
  generalize (real_sign c). destruct sign_of, s; simpl; easy || lra.
Qed.

Fixpoint check goal rest ps : bool :=
  match ps with
  | Done => decide goal rest
  | Given w s a b ps =>
      let rest := Sub rest (Mul w (Sub b a)) in
      match s, goal with
      | Eq, _ => check goal rest ps
      | _, Eq => false
      | Le, _ => decide Lt w && check goal rest ps
      | Lt, _ => decide Lt w && check Le rest ps
      end
  end.

Lemma check_holds xs ps (P : Prop) :
  forall goal rest, check goal rest ps = true -> (holds goal 0 (meaning xs rest) -> P) -> implied xs ps P.
Proof.
  induction ps as [|w s a b ps IH]; intros goal rest C F; [now apply F, decide_holds|]. intro H.
  destruct s, goal; simpl in C; try easy; try apply andb_prop in C as [W%(decide_holds xs) C];
    apply (IH _ _ C); intro; apply F; simpl in *; nra.
Qed.

Lemma linear xs s a b ps : check s (Sub b a) ps = true -> implied xs ps (holds s (meaning xs a) (meaning xs b)).
Proof. intro C; apply (check_holds _ _ _ _ _ C); destruct s; simpl; lra. Qed.

Lemma linear_false xs ps : check Lt (Num 0) ps = true -> implied xs ps False.
Proof. intro C; apply (check_holds _ _ _ _ _ C); simpl; lra. Qed.

End Polynomials.
