(* The facts of derivatives.facts. *)
From Coq Require Import Reals Lra Lia FunctionalExtensionality.
From Coquelicot Require Import Coquelicot.
From Symlt Require Import DefNumbers DefDerivatives DefErf Tools.
Open Scope R_scope.

Lemma d_equal f x a b : has_derivative f x a -> a = b -> has_derivative f x b.
Proof. now intros H <-. Qed.

Lemma d_same f g x a : has_derivative f x a -> (forall t, f t = g t) -> has_derivative g x a.
Proof. intros H E; exact (is_derive_ext f g x a E H). Qed.

Lemma d_chain g b f x a :
  has_derivative f x a -> has_derivative g (f x) b -> has_derivative (fun t => g (f t)) x (b * a).
Proof. intros F G; rewrite Rmult_comm; exact (is_derive_comp g f x b a G F). Qed.

Lemma d_standard g b f x a :
  has_derivative f x a -> derivable_pt_lim g (f x) b -> has_derivative (fun t => g (f t)) x (b * a).
Proof. intros F G; now apply d_chain, is_derive_Reals. Qed.

Lemma d_const (c x : R) : has_derivative (fun t : R => c) x 0.
Proof. exact (is_derive_const c x). Qed.

Lemma d_id (x : R) : has_derivative (fun t : R => t) x 1.
Proof. exact (is_derive_id x). Qed.

Lemma d_neg (a : R) (f : R -> R) (x : R) : has_derivative f x a -> has_derivative (fun t : R => - f t) x (- a).
Proof. exact (is_derive_opp f x a). Qed.

Lemma d_add (a b : R) (f g : R -> R) (x : R) :
  has_derivative f x a -> has_derivative g x b -> has_derivative (fun t : R => f t + g t) x (a + b).
Proof. exact (is_derive_plus f g x a b). Qed.

Lemma d_sub (a b : R) (f g : R -> R) (x : R) :
  has_derivative f x a -> has_derivative g x b -> has_derivative (fun t : R => f t - g t) x (a - b).
Proof. exact (is_derive_minus f g x a b). Qed.

Lemma d_mul (a b : R) (f g : R -> R) (x : R) :
  has_derivative f x a -> has_derivative g x b -> has_derivative (fun t : R => f t * g t) x (a * g x + f x * b).
Proof. intros F G; exact (is_derive_mult f g x a b F G Rmult_comm). Qed.

Lemma d_scale (a c : R) (f : R -> R) (x : R) : has_derivative f x a -> has_derivative (fun t : R => c * f t) x (c * a).
Proof. apply is_derive_scal. Qed.

Lemma d_div_const (a c : R) (f : R -> R) (x : R) :
  has_derivative f x a -> has_derivative (fun t : R => f t / c) x (a / c).
Proof. intro F; eapply d_equal; [apply d_mul; [exact F | apply d_const] | cbv beta; lra]. Qed.

Lemma d_div (a b : R) (f g : R -> R) (x : R) :
  has_derivative f x a -> has_derivative g x b -> g x <> 0 -> has_derivative (fun t : R => f t / g t) x (a / g x - f x
  * b * (1 / g x) ** 2).
Proof. intros F G N; eapply d_equal; [apply is_derive_div; eassumption | powers; now field]. Qed.

Lemma d_natural_power (a : R) (f : R -> R) (m n x : R) :
  has_derivative f x a -> integer m -> 0 <= m -> n = m + 1 -> has_derivative (fun t : R => f t ** n) x (n * f x ** m *
  a).
Proof.
  intros F I H ->. destruct (natural m I H) as [k ->]. rewrite <- S_INR, power_INR.
  apply d_same with (fun t => f t ^ S k); [|intro; now rewrite power_INR].
  apply (d_standard (fun y => y ^ S k)), (derivable_pt_lim_pow _ (S k)); exact F.
Qed.

Lemma d_integer_power (a : R) (f : R -> R) (n x : R) :
  has_derivative f x a -> integer n -> f x <> 0 -> has_derivative (fun t : R => f t ** n) x (n * f x ** n * a / f x).
Proof.
  intros F [z ->] N.
  assert (P : forall p, has_derivative (fun t => f t ^ Pos.to_nat p) x (IPR p * f x ^ Pos.to_nat p * a / f x)).
  { intro p. eapply d_equal; [apply is_derive_pow, F|]. rewrite INR_IPR.
    destruct (Pos2Nat.is_succ p) as [k ->]. simpl. now field. }
  apply d_same with (fun t => powerRZ (f t) z); [|intro; now rewrite power_IZR].
  rewrite power_IZR. destruct z; simpl; [| apply P |]; eapply d_equal.
  - apply d_const.
  - now field.
  - apply is_derive_inv; [apply P | now apply pow_nonzero].
  - unfold IZR. field; auto using pow_nonzero.
Qed.

Lemma d_exp (a : R) (f : R -> R) (x : R) :
  has_derivative f x a -> has_derivative (fun t : R => exp (f t)) x (exp (f x) * a).
Proof. intro F; apply d_standard, derivable_pt_lim_exp; exact F. Qed.

Lemma d_log (a : R) (f : R -> R) (x : R) :
  has_derivative f x a -> 0 < f x -> has_derivative (fun t : R => ln (f t)) x (a / f x).
Proof. intros F H; unfold Rdiv; rewrite Rmult_comm; now apply d_standard, derivable_pt_lim_ln. Qed.

Lemma d_pow (a b : R) (f g : R -> R) (x : R) :
  has_derivative f x a -> has_derivative g x b -> 0 < f x -> has_derivative (fun t : R => f t ** g t) x (f x ** g x *
  (b * ln (f x) + g x * a / f x)).
Proof.
  intros F G H. rewrite power_positive by exact H.
  apply (is_derive_ext_loc (fun t => exp (g t * ln (f t)))).
  - assert (C : continuous f x) by (apply (ex_derive_continuous f); now exists a).
    apply (filter_imp (fun t => 0 < f t)); [intros; now rewrite power_positive | apply C, open_gt, H].
  - eapply d_equal; [apply d_exp, d_mul, d_log; eassumption | cbv beta; field; lra].
Qed.

Lemma d_sqrt (a : R) (f : R -> R) (x : R) :
  has_derivative f x a -> 0 < f x -> has_derivative (fun t : R => sqrt (f t)) x (a / sqrt (f x) / 2).
Proof. intros F H; eapply d_equal; [apply is_derive_sqrt; eassumption | apply sqrt_lt_R0 in H; field; lra]. Qed.

Lemma d_abs (a : R) (f : R -> R) (x : R) :
  has_derivative f x a -> f x <> 0 -> has_derivative (fun t : R => Rabs (f t)) x (a * Rabs (f x) / f x).
Proof.
  intros F H. eapply d_equal; [apply is_derive_Rabs; eassumption|].
  destruct (Rdichotomy _ _ H); [rewrite sign_eq_m1, Rabs_left | rewrite sign_eq_1, Rabs_right]; lra || now field.
Qed.

Lemma d_sin (a : R) (f : R -> R) (x : R) :
  has_derivative f x a -> has_derivative (fun t : R => sin (f t)) x (cos (f x) * a).
Proof. intro F; apply d_standard, derivable_pt_lim_sin; exact F. Qed.

Lemma d_cos (a : R) (f : R -> R) (x : R) :
  has_derivative f x a -> has_derivative (fun t : R => cos (f t)) x (- sin (f x) * a).
Proof. intro F; apply d_standard, derivable_pt_lim_cos; exact F. Qed.

Lemma d_tan (a : R) (f : R -> R) (x : R) :
  has_derivative f x a -> cos (f x) <> 0 -> has_derivative (fun t : R => tan (f t)) x (a / cos (f x) ** 2).
Proof.
  intros F H. eapply d_equal; [apply (d_chain tan), is_derive_tan; eassumption|].
  powers. unfold tan. rewrite <- (Rmult_1_l a), <- (sin2_cos2 (f x)) at 2. unfold Rsqr. now field.
Qed.

Lemma d_atan (a : R) (f : R -> R) (x : R) :
  has_derivative f x a -> has_derivative (fun t : R => atan (f t)) x (a / (1 + f x ** 2)).
Proof. intro F; powers; unfold Rdiv; rewrite Rmult_comm; now apply d_standard, derivable_pt_lim_atan. Qed.

Lemma d_sinh (a : R) (f : R -> R) (x : R) :
  has_derivative f x a -> has_derivative (fun t : R => sinh (f t)) x (cosh (f x) * a).
Proof. intro F; apply d_standard, derivable_pt_lim_sinh; exact F. Qed.

Lemma d_cosh (a : R) (f : R -> R) (x : R) :
  has_derivative f x a -> has_derivative (fun t : R => cosh (f t)) x (sinh (f x) * a).
Proof. intro F; apply d_standard, derivable_pt_lim_cosh; exact F. Qed.

Lemma d_tanh (a : R) (f : R -> R) (x : R) :
  has_derivative f x a -> has_derivative (fun t : R => tanh (f t)) x ((1 - tanh (f x) ** 2) * a).
Proof.
  intro F. assert (H : cosh (f x) <> 0) by (unfold cosh; generalize (exp_pos (f x)) (exp_pos (- f x)); lra).
  unfold tanh. eapply d_equal; [apply d_div; [apply d_sinh, F | apply d_cosh, F | exact H]|].
  cbv beta; powers; now field.
Qed.

Lemma d_erf (a : R) (f : R -> R) (x : R) :
  has_derivative f x a -> has_derivative (fun t : R => erf (f t)) x (2 / sqrt PI * exp (- (f x ** 2)) * a).
Proof.
  intro F. apply d_chain; [exact F|]. powers. apply d_scale.
  assert (C : forall y, continuous (fun t => exp (- t ^ 2)) y).
  { intro y. apply (ex_derive_continuous (fun t => exp (- t ^ 2))). now auto_derive. }
  apply (is_derive_RInt (fun t => exp (- t ^ 2)) _ 0); [|apply C].
  apply filter_forall; intro y. apply (RInt_correct (V := R_CompleteNormedModule)), ex_RInt_continuous; auto.
Qed.

Lemma d_erfc (a : R) (f : R -> R) (x : R) :
  has_derivative f x a -> has_derivative (fun t : R => erfc (f t)) x (-2 / sqrt PI * exp (- (f x ** 2)) * a).
Proof. intro F; eapply d_equal; [apply d_sub; [apply d_const | apply d_erf, F] | lra]. Qed.

Lemma derivative_value (a : R) (f : R -> R) (x : R) : has_derivative f x a -> derivative f x = a.
Proof. apply is_derive_unique. Qed.

Lemma c_of_derivative (a : R) (f : R -> R) (x : R) : has_derivative f x a -> continuous f x.
Proof. intro F; apply (ex_derive_continuous f); now exists a. Qed.

Lemma c_neg (f : R -> R) (x : R) : continuous f x -> continuous (fun t : R => - f t) x.
Proof. exact (continuous_opp f x). Qed.

Lemma c_add (f g : R -> R) (x : R) : continuous f x -> continuous g x -> continuous (fun t : R => f t + g t) x.
Proof. exact (continuous_plus f g x). Qed.

Lemma c_sub (f g : R -> R) (x : R) : continuous f x -> continuous g x -> continuous (fun t : R => f t - g t) x.
Proof. exact (continuous_minus f g x). Qed.

Lemma c_mul (f g : R -> R) (x : R) : continuous f x -> continuous g x -> continuous (fun t : R => f t * g t) x.
Proof. exact (continuous_mult f g x). Qed.

Lemma c_div (f g : R -> R) (x : R) :
  continuous f x -> continuous g x -> g x <> 0 -> continuous (fun t : R => f t / g t) x.
Proof. intros F G N; now apply c_mul, continuous_Rinv_comp. Qed.

Lemma c_sqrt (f : R -> R) (x : R) : continuous f x -> continuous (fun t : R => sqrt (f t)) x.
Proof. apply continuous_sqrt_comp. Qed.

Lemma c_abs (f : R -> R) (x : R) : continuous f x -> continuous (fun t : R => Rabs (f t)) x.
Proof. apply continuous_Rabs_comp. Qed.

Lemma c_compose (f g : R -> R) (x : R) : continuous f x -> continuous g (f x) -> continuous (fun t : R => g (f t)) x.
Proof. apply continuous_comp. Qed.

Lemma mean_value (a b : R) (f g : R -> R) :
  a < b -> continuous f a -> continuous f b -> (forall t : R, a < t -> t < b -> has_derivative f t (g t)) -> (exists t
  : R, a < t /\ t < b /\ f b - f a = g t * (b - a)).
Proof.
  intros H Ca Cb D.
  pose (D' t (I : a < t < b) := exist _ (g t) (proj1 (is_derive_Reals _ _ _) (D t (proj1 I) (proj2 I)))
    : derivable_pt f t).
  destruct (MVT f id a b D' (fun t _ => derivable_pt_id t) H) as (t & I & E).
  - intros t [[L| <-] [U| ->]]; apply continuity_pt_filterlim; auto. apply (c_of_derivative (g t)); auto.
  - intros t _; apply derivable_continuous_pt, derivable_pt_id.
  - exists t. rewrite derive_pt_id in E. unfold id in E; simpl in E. lra.
Qed.

Lemma rising (a b : R) (f g : R -> R) :
  a <= b -> continuous f a -> continuous f b -> (forall t : R, a < t -> t < b -> has_derivative f t (g t) /\ 0 <= g t)
  -> f a <= f b.
Proof.
  intros [H| ->] Ca Cb D; [|lra]. destruct (mean_value a b f g) as (t & L & U & E); try apply D; auto.
  destruct (D t L U); nra.
Qed.

Lemma rising_strictly (a b : R) (f g : R -> R) :
  a < b -> continuous f a -> continuous f b -> (forall t : R, a < t -> t < b -> has_derivative f t (g t) /\ 0 < g t)
  -> f a < f b.
Proof.
  intros H Ca Cb D. destruct (mean_value a b f g) as (t & L & U & E); try apply D; auto.
  destruct (D t L U); nra.
Qed.

Lemma ln_nonpositive y : y <= 0 -> ln y = 0.
Proof. intro; unfold ln; case (Rlt_dec 0 y); intro; [exfalso|]; lra. Qed.

(* Below 1, - y ln y <= 2 sqrt y. *)
Lemma xlogx_at_zero : continuous (fun y => y * ln y) 0.
Proof.
  apply continuity_pt_filterlim; intros e E. exists (Rmin 1 (e * e / 4)); split; [apply Rmin_pos; nra|].
  simpl; unfold R_dist; intros y [_ D]. rewrite Rmult_0_l, Rminus_0_r in *.
  destruct (Rle_lt_dec y 0) as [N|P]; [now rewrite ln_nonpositive, Rmult_0_r, Rabs_R0|].
  rewrite Rabs_right in D by lra. apply Rmin_Rgt in D as [D1 D2].
  assert (S := sqrt_lt_R0 y P). rewrite <- (sqrt_sqrt y) in D1, D2 |- * by lra. rewrite ln_mult by easy.
  revert S D1 D2; generalize (sqrt y); intros s S D1 D2.
  assert (U : ln s < 0) by (rewrite <- ln_1; apply ln_increasing; nra).
  assert (L := exp_ineq1_le (- ln s)). rewrite exp_Ropp, exp_ln in L by easy.
  apply (Rmult_le_compat_l s) in L; [rewrite Rinv_r in L|]; try lra.
  assert (s < e / 2) by nra. assert (-1 < s * ln s < 0) by nra.
  replace (s * s * _) with (2 * s * (s * ln s)) by ring. generalize dependent (s * ln s); intros.
  rewrite Rabs_left; nra.
Qed.

Lemma c_xlogx (f : R -> R) (x : R) : continuous f x -> continuous (fun t : R => f t * ln (f t)) x.
Proof.
  intro F. apply (c_compose f (fun y => y * ln y)); [exact F|].
  destruct (Rtotal_order (f x) 0) as [N|[->|P]]; [| apply xlogx_at_zero |].
  - apply (continuous_ext_loc _ (fun _ => 0)); [|apply continuous_const].
    apply (filter_imp (fun y => y < 0)); [intros; rewrite ln_nonpositive; simpl; lra | now apply open_lt].
  - apply c_mul; [apply continuous_id | now apply continuous_ln].
Qed.

Lemma c_pow (f : R -> R) (x y : R) : continuous f x -> 0 < y -> continuous (fun t : R => f t ** y) x.
Proof.
  intros F Y. apply (c_compose f (fun u => u ** y)); [exact F|]. generalize (f x); intro u.
  destruct (Classical_Prop.classic (integer y)) as [I|N].
  { destruct (natural y I) as [n ->]; [lra|]. apply (continuous_ext (fun u => u ^ n)); [intro; now rewrite power_INR|].
    apply (ex_derive_continuous (fun u => u ^ n)). now auto_derive. }
  assert (Z : forall v, v <= 0 -> v ** y = 0) by (intros; unfold power; rewrite !ite_no; auto; lra).
  destruct (Rtotal_order u 0) as [L|[->|P]].
  - apply (continuous_ext_loc _ (fun _ => 0)); [|apply continuous_const].
    apply (filter_imp (fun v => v < 0)); [intros; rewrite Z; simpl; lra | now apply open_lt].
  - apply continuity_pt_filterlim; intros e E. exists (exp (ln e / y)); split; [apply exp_pos|].
    simpl; unfold R_dist; intros v [_ D]. rewrite (Z 0), Rminus_0_r in * by lra.
    destruct (Rle_lt_dec v 0) as [L|P]; [now rewrite Z, Rabs_R0|]. rewrite Rabs_right in D by lra.
    rewrite power_positive, Rabs_pos_eq, <- (exp_ln e) by auto using Rlt_le, exp_pos.
    apply exp_increasing. apply ln_increasing in D; [|easy]. rewrite ln_exp in D. apply Rlt_div_r in D; lra.
  - eapply c_of_derivative, (d_pow _ _ (fun u => u) (fun _ => y)); [apply d_id | apply d_const | exact P].
Qed.
