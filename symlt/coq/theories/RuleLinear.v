(* The rule [linear], by reflection: multiply out with rational coefficients, as kernel/polynomial.py does. *)
From Coq Require Import QArith Qreals Reals Lra List RMicromega.
From Symlt Require Import DefNumbers Tools.
Open Scope R_scope.

(* [Horner p q] is p + x q, where x is the first atom and p speaks of the atoms after it. *)
Inductive poly := Constant (c : Q) | Horner (p q : poly).

Fixpoint value (atoms : list R) (p : poly) : R :=
  match p with Constant c => Q2R c | Horner p q => value (tl atoms) p + hd 0 atoms * value atoms q end.

Definition horner p q := match p, q with Constant _, Constant (0 # _) => p | _, _ => Horner p q end.
Definition nought := Constant (0 # 1).
Definition unity := Constant (1 # 1).
Definition reduce (c : Q) := match Qden c with xH => c | _ => Qred c end.

Fixpoint shift c p := match p with Constant d => Constant (reduce (c + d)) | Horner p q => Horner (shift c p) q end.

Fixpoint plus p q :=
  match p, q with
  | Constant (0 # _), _ => q
  | _, Constant (0 # _) => p
  | Constant c, _ => shift c q
  | _, Constant c => shift c p
  | Horner a b, Horner c d => horner (plus a c) (plus b d)
  end.

Fixpoint scale c p :=
  match p with Constant d => Constant (reduce (c * d)) | Horner p q => horner (scale c p) (scale c q) end.

Fixpoint times p q :=
  match p with
  | Constant (0 # _) => nought
  | Constant (1 # 1) => q
  | Constant c => scale c q
  | Horner a b =>
      let fix by_a q :=
        match q with Constant c => horner (scale c a) nought | Horner r s => horner (times a r) (by_a s) end in
      plus (by_a q) (horner nought (times b q))
  end.

Definition raise p (n : N) :=
  match p with Constant c => Constant (c ^ Z.of_N n) | _ => N.iter n (times p) unity end.

Fixpoint atom i := match i with O => Horner nought unity | S i => Horner (atom i) nought end.

Lemma value_zero d : Q2R (0 # d) = 0.
Proof. unfold Q2R; simpl; lra. Qed.

Lemma value_reduce c : Q2R (reduce c) = Q2R c.
Proof. unfold reduce; destruct (Qden c); auto using Qeq_eqR, Qred_correct. Qed.

Lemma value_horner p q xs : value xs (horner p q) = value (tl xs) p + hd 0 xs * value xs q.
Proof. destruct p, q as [[[] d]|]; simpl; rewrite ?value_zero; lra. Qed.

Lemma value_shift c p : forall xs, value xs (shift c p) = Q2R c + value xs p.
Proof. induction p; intro; simpl; rewrite ?value_reduce, ?Q2R_plus, ?IHp1; lra. Qed.

Lemma value_plus p : forall q xs, value xs (plus p q) = value xs p + value xs q.
Proof.
  induction p as [[[] ?]|]; intros [[[] ?]|] xs; cbn [plus];
    rewrite ?value_shift, ?value_horner, ?IHp1, ?IHp2; simpl; rewrite ?value_zero; lra.
Qed.

Lemma value_scale c p : forall xs, value xs (scale c p) = Q2R c * value xs p.
Proof. induction p; intro; simpl; rewrite ?value_reduce, ?Q2R_mult, ?value_horner, ?IHp1, ?IHp2; lra. Qed.

Lemma value_times p : forall q xs, value xs (times p q) = value xs p * value xs q.
Proof.
  induction p as [[[|[]|] d]|]; intros q xs; cbn [times]; try apply value_scale.
  - simpl; rewrite !value_zero; lra.
  - destruct d; try apply value_scale. simpl; rewrite Q2R_1; lra.
  - rewrite value_plus, value_horner, IHp2. set (by_a := fix by_a (q : poly) : poly := _).
    assert (E : value xs (by_a q) = value (tl xs) p1 * value xs q).
    { induction q; simpl; rewrite value_horner, ?value_scale, ?IHp1, ?IHq2; simpl; rewrite ?value_zero; lra. }
    rewrite E; simpl; rewrite value_zero; lra.
Qed.

Lemma value_raise p n xs : value xs (raise p n) = value xs p ** IZR (Z.of_N n).
Proof.
  rewrite power_IZR. destruct p as [c|a b]; unfold raise.
  - apply Q2RpowerRZ; right; apply Z.le_ge, N2Z.is_nonneg.
  - generalize (Horner a b); intro p. rewrite <- N_nat_Z, <- pow_powerRZ, Nnat.N2Nat.inj_iter.
    induction (N.to_nat n) as [|k IH]; [apply Q2R_1|]. simpl; rewrite <- IH; apply value_times.
Qed.

Lemma value_atom i : forall xs, value xs (atom i) = nth i xs 0.
Proof. induction i; intros [|x xs]; simpl; rewrite ?IHi, value_zero, ?Q2R_1; try destruct i; simpl; lra. Qed.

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

Definition both (f : poly -> poly -> poly) p q := match p, q with Some p, Some q => Some (f p q) | _, _ => None end.

Fixpoint expand (e : expression) : option poly :=
  match e with
  | Num z => Some (Constant (z # 1))
  | Atom i => Some (atom i)
  | Neg a => option_map (scale (-1 # 1)) (expand a)
  | Pow a n => option_map (fun p => raise p n) (expand a)
  | Add a b => both plus (expand a) (expand b)
  | Sub a b => both (fun p q => plus p (scale (-1 # 1) q)) (expand a) (expand b)
  | Mul a b => both times (expand a) (expand b)
  | Div a b => match expand b with Some (Constant c) => option_map (scale (/ c)) (expand a) | _ => None end
  end.

Lemma value_inverse c : Q2R (/ c) = / Q2R c.
Proof.
  destruct (Qeq_dec c 0) as [E|]; [|now apply Q2R_inv].
  rewrite (Qeq_eqR _ _ (Qinv_comp _ _ E)), (Qeq_eqR _ _ E), (value_zero 1), Rinv_0. apply (value_zero 1).
Qed.

Lemma value_expand xs e : forall p, expand e = Some p -> value xs p = meaning xs e.
Proof.
  induction e; simpl; intro; try destruct (expand e); try destruct (expand e1);
    try (destruct (expand e2) as [q|]; [|easy]); try (destruct q; easy); try easy.
  all: try match goal with |- match ?q with Constant _ => _ | _ => _ end = _ -> _ => destruct q; [|easy] end.
  all: intros [= <-]; rewrite <- ?(IHe _ eq_refl), <- ?(IHe1 _ eq_refl), <- ?(IHe2 _ eq_refl);
    rewrite ?value_atom, ?value_raise, ?value_plus, ?value_times, ?value_scale, ?value_inverse;
    simpl; unfold Q2R; simpl; lra.
Qed.

Inductive sign := Le | Lt | Eq.
Definition holds s (a b : R) := match s with Le => a <= b | Lt => a < b | Eq => a = b end.

(* Whether e is a constant c with 0 <= c, 0 < c or 0 = c. *)
Definition decide s e :=
  match expand e, s with
  | Some (Constant (0 # _)), (Le | Eq) | Some (Constant (Zpos _ # _)), (Le | Lt) => true
  | _, _ => false
  end.

Lemma decide_holds xs s e : decide s e = true -> holds s 0 (meaning xs e).
Proof.
  unfold decide. destruct (expand e) as [[[[|n|n] d]|]|] eqn:E; try easy; rewrite <- (value_expand xs e _ E); simpl.
  - rewrite value_zero; destruct s; simpl; easy || lra.
  - assert (0 < Q2R (Z.pos n # d)) by now rewrite <- (value_zero 1); apply Qlt_Rlt.
    destruct s; simpl; easy || lra.
Qed.

Inductive premises := Done | Given (weight : expression) (s : sign) (a b : expression) (rest : premises).

Fixpoint implied xs ps (P : Prop) : Prop :=
  match ps with Done => P | Given _ s a b ps => holds s (meaning xs a) (meaning xs b) -> implied xs ps P end.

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
  induction ps as [|w s a b ps IH]; intros goal rest C K; [now apply K, decide_holds|]. intro H.
  destruct s, goal; simpl in C; try easy; try apply andb_prop in C as [W%(decide_holds xs) C];
    apply (IH _ _ C); intro; apply K; simpl in *; nra.
Qed.

Lemma linear xs s a b ps : check s (Sub b a) ps = true -> implied xs ps (holds s (meaning xs a) (meaning xs b)).
Proof. intro C; apply (check_holds _ _ _ _ _ C); destruct s; simpl; lra. Qed.

Lemma linear_false xs ps : check Lt (Num 0) ps = true -> implied xs ps False.
Proof. intro C; apply (check_holds _ _ _ _ _ C); simpl; lra. Qed.
