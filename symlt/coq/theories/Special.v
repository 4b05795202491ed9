(* The facts of special.facts. *)
From Coq Require Import Reals Lra Lia.
From Coquelicot Require Import Coquelicot.
From Symlt Require Import DefNumbers DefCounting DefDerivatives DefLimits DefIntegrals DefErf DefGamma Tools.
From Symlt Require Import Exponential Derivatives Neighbourhoods Limits Primitives Integrals Gauss.
Open Scope R_scope.

Lemma root_pi : 0 < sqrt PI.
Proof. apply sqrt_lt_R0, PI_RGT_0. Qed.

Lemma erf_def (x : R) : erf x = 1 - erfc x.
Proof. unfold erfc; ring. Qed.

Lemma erfc_zero : erfc 0 = 1.
Proof. unfold erfc, erf. rewrite RInt_point. unfold zero; simpl; ring. Qed.

Lemma erfc_slope x : has_derivative erfc x (-2 / sqrt PI * exp (- x ^ 2)).
Proof. eapply d_equal; [apply (d_erfc 1 (fun t => t)), d_id | powers; ring]. Qed.

Lemma erfc_neg (x : R) : erfc (- x) = 2 - erfc x.
Proof.
  destruct (MVT_gen (fun t => erfc (- t) + erfc t) 0 x (fun _ => 0)) as (_ & _ & E).
  1, 2: intros t _. 2: apply continuity_pt_filterlim, (c_of_derivative 0 (fun t => erfc (- t) + erfc t)).
  1, 2: eapply d_equal; [apply d_add; [apply d_erfc, d_neg, d_id | apply erfc_slope]|];
    powers; replace ((- t) ^ 2) with (t ^ 2) by ring; simpl; ring.
  rewrite Ropp_0, erfc_zero in E. lra.
Qed.

Lemma erfc_lt (x y : R) : x < y -> erfc y < erfc x.
Proof.
  intro L. destruct (mean_value x y erfc (fun t => -2 / sqrt PI * exp (- t ^ 2))) as (t & _ & _ & E);
    eauto using c_of_derivative, erfc_slope.
  assert (0 < / sqrt PI * exp (- t ^ 2) * (y - x)); [|lra].
  repeat apply Rmult_lt_0_compat; [apply Rinv_0_lt_compat, root_pi | apply exp_pos | lra].
Qed.

Lemma erfc_le (x y : R) : x <= y -> erfc y <= erfc x.
Proof. intros [L%erfc_lt| ->]; lra. Qed.

Lemma erfc_bounds (x : R) : 0 < erfc x /\ erfc x < 2.
Proof.
  assert (P : forall y, 0 < erfc y).
  { intro y. generalize (erfc_small (Rabs y + 1)) (erfc_lt y (Rabs y + 1)) (Rabs_pos y) (Rle_abs y). lra. }
  generalize (P x) (P (- x)). rewrite erfc_neg. lra.
Qed.

(* Euler's integral. *)
Definition euler (a t : R) : R := t ** (a - 1) * exp (- t).

Lemma power_next t a : 0 < t -> t ** a = t ** (a - 1) * t.
Proof. intro P. rewrite !power_positive by easy. rewrite <- (exp_ln t P) at 3. rewrite <- exp_plus. f_equal; ring. Qed.

Lemma power_slope a t : 0 < t -> has_derivative (fun t => t ** a) t (a * t ** (a - 1)).
Proof.
  intro P. eapply d_equal; [apply (d_pow 1 0 (fun t => t) (fun _ => a)); auto using d_id, d_const|].
  cbv beta. rewrite (power_next t a P). field; lra.
Qed.

Lemma decay_slope t : has_derivative (fun t => exp (- t)) t (- exp (- t)).
Proof. unfold has_derivative. auto_derive; [easy | ring]. Qed.

Lemma euler_continuous a t : 0 < t -> continuous (euler a) t.
Proof. intro P. eapply c_of_derivative, d_mul; [now apply power_slope | apply decay_slope]. Qed.

Lemma euler_pos a t : 0 < t -> 0 < euler a t.
Proof. intro P. apply Rmult_lt_0_compat; [now apply pow_pos | apply exp_pos]. Qed.

Lemma euler_next a t : 0 < t -> euler (a + 1) t = euler a t * t.
Proof. intro P. unfold euler. replace (a + 1 - 1) with a by ring. rewrite (power_next t a P). ring. Qed.

Lemma tends_equal f U (a b : R) : tends f U a -> a = b -> tends f U b.
Proof. now intros H <-. Qed.

Lemma power_decays a : tends (fun t => t ** a * exp (- t)) p_infty 0.
Proof.
  apply (tends_near _ _ (fun t => exp (- (t * (1 + - a * (ln t / t)))))).
  - apply small_exp, (large_mul _ (1 + - a * 0)); [apply tends_id | | lra].
    apply tends_add, tends_mul, (small_log _ (fun t => t)), tends_id; apply tends_const.
  - exists 0. intros t P. rewrite power_positive, <- exp_plus by easy. f_equal. field; lra.
Qed.

Lemma at_infinity f (a : R) : tends f p_infty a -> filterlim f (from_below p_infty) (locally a).
Proof. apply (filterlim_filter_le_1 (F := Rbar_locally p_infty)), filter_le_within. Qed.

Lemma by_primitive f U V g (a b : R) : Rbar_lt U V ->
  (forall t : R, Rbar_lt U t -> Rbar_lt t V -> has_derivative g t (f t) /\ continuous f t) ->
  filterlim g (from_above U) (locally a) -> filterlim g (from_below V) (locally b) -> has_integral f U V (b - a).
Proof. intros L P%primitive_of_derivative. now apply integral_intro. Qed.

Lemma power_at_zero a : 0 < a -> continuous (fun t => t ** a) 0.
Proof. apply (c_pow (fun t => t)), continuous_id. Qed.

Definition lower (a y : R) : R := integral (euler a) 0 y.
Definition upper (a y : R) : R := integral (euler a) y p_infty.

Lemma lower_exists a (y : R) : 0 < a -> 0 < y -> has_integral (euler a) 0 y (lower a y).
Proof.
  intros A Y. assert (C := fun t => c_of_derivative _ _ _ (decay_slope t)).
  assert (E : forall t, inside 0 y t -> exp (- t) = euler a t / t ** (a - 1)).
  { intros t [T _]. unfold euler. field. now apply Rgt_not_eq, pow_pos. }
  eapply (integrable_by_ratio 0 y _ (fun t => t ** (a - 1))); [|easy| | |].
  - apply (antiderivative_closed _ _ _ (fun t => t ** a / a)); [intros t T _; split | lra | |].
    + eapply d_equal; [now apply d_div_const, power_slope | field; lra].
    + now eapply c_of_derivative, power_slope.
    + apply c_mul; [now apply power_at_zero | apply continuous_const].
    + now eapply c_of_derivative, d_div_const, power_slope.
  - intros t [T _]. split; [now apply euler_continuous | now apply pow_pos].
  - exact (filterlim_ext_loc _ _ (filter_imp _ _ E (above_inside 0 y Y)) (above_continuous _ _ (C 0))).
  - exact (filterlim_ext_loc _ _ (filter_imp _ _ E (below_inside 0 y Y)) (below_continuous _ _ (C y))).
Qed.

Lemma upper_exists a (y : R) : 0 < y -> has_integral (euler a) y p_infty (upper a y).
Proof.
  intro Y. eapply (integrable_by_ratio y p_infty _ (fun t => / t ^ 2)); [|easy| | |].
  - eapply (by_primitive _ _ _ (fun t => - / t)); [easy | intros t T _; simpl in T; split | |].
    + unfold has_derivative. auto_derive; [|field]; lra.
    + apply (ex_derive_continuous (fun t => / t ^ 2)). auto_derive; nra.
    + apply above_continuous, (ex_derive_continuous (fun t => - / t)). auto_derive; lra.
    + apply at_infinity. apply (is_lim_opp _ _ (Rbar_inv p_infty)), is_lim_inv; [apply is_lim_id | easy].
  - intros t [T _]; simpl in T. split; [apply euler_continuous; lra | apply Rinv_0_lt_compat; nra].
  - apply above_continuous, c_div; [now apply euler_continuous | | apply Rinv_neq_0_compat; nra].
    apply (ex_derive_continuous (fun t => / t ^ 2)). auto_derive; nra.
  - apply at_infinity, (tends_near _ _ _ _ (power_decays (a + 1 + 1 - 1))). exists 0. intros t T.
    fold (euler (a + 1 + 1) t). rewrite !euler_next by easy. field; lra.
Qed.

Lemma whole_integral a y : 0 < a -> 0 < y -> has_integral (euler a) 0 p_infty (lower a y + upper a y).
Proof.
  intros A Y. apply (integral_join 0 p_infty 0 p_infty _ _ _ (euler a) (euler a) y);
    auto using lower_exists, upper_exists, euler_continuous; try easy; simpl; intros; split; auto;
    apply euler_continuous; lra.
Qed.

Lemma gamma_is_integral a : 0 < a -> has_integral (euler a) 0 p_infty (gamma a).
Proof.
  intro A. unfold gamma. replace (Z.to_nat (up (- a))) with O.
  - exact (as_existence _ _ _ _ (whole_integral a 1 A Rlt_0_1)).
  - assert (up (- a) < 1)%Z by (apply lt_IZR; destruct (archimed (- a)); lra). lia.
Qed.

Lemma gamma_split a y : 0 < a -> 0 < y -> gamma a = lower a y + upper a y.
Proof. intros A Y. exact (integral_once _ _ _ _ _ (gamma_is_integral a A) (whole_integral a y A Y)). Qed.

Lemma combination f g U V a b c : has_integral f U V a -> has_integral g U V b ->
  has_integral (fun t => c * f t + -1 * g t) U V (c * a + -1 * b).
Proof. intros; now apply integral_add; apply integral_scale. Qed.

Lemma by_parts a t : 0 < t -> has_derivative (fun t => t ** a * exp (- t)) t (a * euler a t + -1 * euler (a + 1) t) /\
  continuous (fun t => a * euler a t + -1 * euler (a + 1) t) t.
Proof.
  intro T. split; [|apply c_add; apply c_mul; auto using continuous_const, euler_continuous].
  eapply d_equal; [apply d_mul; [now apply power_slope | apply decay_slope]|].
  unfold euler. replace (a + 1 - 1) with a by ring. ring.
Qed.

Lemma lower_next a y : 0 < a -> 0 < y -> a * lower a y = y ** a * exp (- y) + lower (a + 1) y.
Proof.
  intros A Y. enough (a * lower a y + -1 * lower (a + 1) y = y ** a * exp (- y) - 0 ** a * exp (- 0)) as E
    by (rewrite zero_pow in E; lra).
  eapply integral_once; [apply combination; apply lower_exists; lra|].
  apply (antiderivative_closed _ _ _ (fun t => t ** a * exp (- t))); [intros; now apply by_parts | lra | |].
  - apply c_mul; [now apply power_at_zero | eapply c_of_derivative, decay_slope].
  - now eapply c_of_derivative, by_parts.
Qed.

Lemma upper_next a y : 0 < y -> upper (a + 1) y = y ** a * exp (- y) + a * upper a y.
Proof.
  intro Y. enough (a * upper a y + -1 * upper (a + 1) y = 0 - y ** a * exp (- y)) by lra.
  eapply integral_once; [now apply combination; apply upper_exists|].
  apply (by_primitive _ _ _ (fun t => t ** a * exp (- t))); [easy | simpl; intros; apply by_parts; lra | |].
  - apply (above_continuous (fun t => t ** a * exp (- t))). now eapply c_of_derivative, by_parts.
  - apply at_infinity, power_decays.
Qed.

Lemma gamma_pos (x : R) : 0 < x -> 0 < gamma x.
Proof.
  intro X. apply (integral_pos 0 p_infty _ _ (gamma_is_integral x X) I). auto using euler_continuous, euler_pos.
Qed.

Lemma gamma_next (x : R) : x <> 0 -> gamma (x + 1) = x * gamma x.
Proof.
  intro N. destruct (Rlt_dec 0 x) as [X|X].
  - rewrite !(gamma_split _ 1), upper_next by lra. generalize (lower_next x 1 X Rlt_0_1). lra.
  - unfold gamma. destruct (archimed (- x)). assert (0 < up (- x))%Z by (apply lt_IZR; lra).
    rewrite <- (tech_up (- (x + 1)) (up (- x) - 1)) by (rewrite minus_IZR; lra).
    replace (Z.to_nat (up (- x))) with (S (Z.to_nat (up (- x) - 1))) by lia. simpl. now field.
Qed.

Lemma gamma_one : gamma 1 = 1.
Proof.
  apply (integral_once _ _ _ _ _ (gamma_is_integral 1 Rlt_0_1)).
  apply amount_equal with (-1 * 0 - -1 * exp (- 0)); [|rewrite Ropp_0, exp_0; ring].
  apply (by_primitive _ _ _ (fun t => -1 * exp (- t))); [easy | intros t T _; split; [|now apply euler_continuous] | |].
  - eapply d_equal; [apply d_scale, decay_slope|]. unfold euler. replace (1 - 1) with 0 by ring. powers. ring.
  - apply (above_continuous (fun t => -1 * exp (- t))). eapply c_of_derivative, d_scale, decay_slope.
  - apply at_infinity, tends_mul; [apply tends_const | apply (small_exp _ (fun t => t)), tends_id].
Qed.

Lemma gamma_factorial (n : R) : integer n -> 0 <= n -> gamma (n + 1) = factorial n.
Proof.
  intros I N. destruct (natural n I N) as [k ->]. unfold factorial. rewrite Int_part_INR, Nat2Z.id. clear.
  induction k as [|k IH]; [simpl; now rewrite Rplus_0_l, gamma_one|].
  rewrite fact_simpl, mult_INR, <- IH, S_INR. apply gamma_next. generalize (pos_INR k); lra.
Qed.

Lemma half_primitive t : 0 < t ->
  has_derivative (fun t => - sqrt PI * erfc (sqrt t)) t (euler (1 / 2) t) /\ continuous (euler (1 / 2)) t.
Proof.
  intro T. split; [|now apply euler_continuous]. assert (S := sqrt_lt_R0 t T). assert (P := root_pi).
  eapply d_equal; [apply d_scale, d_erfc, (d_sqrt 1 (fun t => t)); [apply d_id | easy]|]. unfold euler.
  assert (E := power_next t (1 / 2) T). rewrite pow_half in E by lra. powers. rewrite pow2_sqrt by lra.
  replace (t ** (1 / 2 - 1)) with (sqrt t / (sqrt t * sqrt t)) by (rewrite sqrt_sqrt, E by lra; field; lra).
  field; lra.
Qed.

Lemma upper_half (y : R) : 0 <= y -> has_integral (euler (1 / 2)) y p_infty (sqrt PI * erfc (sqrt y)).
Proof.
  intro Y. apply amount_equal with (- sqrt PI * 0 - - sqrt PI * erfc (sqrt y)); [|ring].
  apply (by_primitive _ _ _ (fun t => - sqrt PI * erfc (sqrt t))); [easy | simpl; intros; apply half_primitive; lra |
    |].
  - apply (above_continuous (fun t => - sqrt PI * erfc (sqrt t))), c_mul; [apply continuous_const|].
    apply (c_compose sqrt erfc); [apply continuous_sqrt | eapply c_of_derivative, erfc_slope].
  - apply at_infinity, tends_mul; [apply tends_const|]. apply (tends_along _ _ sqrt erfc); [|apply erfc_vanishes].
    apply (is_lim_sqrt_p (fun t => t)), is_lim_id.
Qed.

Lemma gamma_half : gamma (1 / 2) = sqrt PI.
Proof.
  rewrite (integral_once _ _ _ _ _ (gamma_is_integral (1 / 2) ltac:(lra)) (upper_half 0 (Rle_refl 0))), sqrt_0,
    erfc_zero.
  ring.
Qed.

Lemma weight_pos a y : 0 < y -> 0 < y ** a * exp (- y).
Proof. intro Y. apply Rmult_lt_0_compat; [now apply pow_pos | apply exp_pos]. Qed.

Ltac parts := repeat match goal with
  | |- context [integral (fun t => t ** (?a - 1) * exp (- t)) (Finite 0) (Finite ?y)] => fold (euler a) (lower a y)
  | |- context [integral (fun t => t ** (?a - 1) * exp (- t)) (Finite ?y) p_infty] => fold (euler a) (upper a y)
  | |- context [integral (euler ?a) (Finite 0) (Finite ?y)] => fold (lower a y)
  | |- context [integral (euler ?a) (Finite ?y) p_infty] => fold (upper a y)
  end.

Lemma lower_gamma_step (a b y : R) :
  0 < y -> 0 < a -> b = a + 1 -> a * (integral (fun t => t ** (a - 1) * exp (- t)) (Finite 0) (Finite y) / (y ** a * exp
  (- y))) = 1 + y * (integral (fun t => t ** (b - 1) * exp (- t)) (Finite 0) (Finite y) / (y ** b * exp (- y))).
Proof.
  intros Y A ->. parts. generalize (lower_next a y A Y) (pow_pos y a Y) (exp_pos (- y)). intros E ? ?.
  rewrite (power_next y (a + 1) Y). replace (a + 1 - 1) with a by ring.
  replace (lower (a + 1) y) with (a * lower a y - y ** a * exp (- y)) by lra. field; lra.
Qed.

Lemma lower_gamma_bounds (a y : R) :
  0 < y -> y < a -> 0 <= integral (fun t => t ** (a - 1) * exp (- t)) (Finite 0) (Finite y) / (y ** a * exp (- y)) /\
  integral (fun t => t ** (a - 1) * exp (- t)) (Finite 0) (Finite y) / (y ** a * exp (- y)) <= 1 / (a - y).
Proof.
  intros Y A. parts. assert (W := weight_pos a y Y). assert (H := lower_exists a y ltac:(lra) Y).
  assert (N : 0 <= lower a y).
  { apply (integral_nonneg _ _ _ _ H); [simpl; lra|]. intros; now apply Rlt_le, euler_pos. }
  assert (M : 0 <= y * lower a y + -1 * lower (a + 1) y).
  { apply (integral_nonneg _ _ _ _ (combination _ _ _ _ _ _ y H (lower_exists (a + 1) y ltac:(lra) Y))); [simpl; lra|].
    simpl. intros t T ?. rewrite euler_next by easy. generalize (euler_pos a t T). clear - H0. nra. }
  split; [now apply Rdiv_le_0_compat|]. apply Rle_div_l; [easy|].
  replace (1 / (a - y) * _) with (y ** a * exp (- y) / (a - y)) by (field; lra). apply Rle_div_r; [lra|].
  generalize (lower_next a y ltac:(lra) Y). lra.
Qed.

Lemma upper_gamma_step (a b y : R) :
  0 < y -> b = a - 1 -> y * (integral (fun t => t ** (a - 1) * exp (- t)) (Finite y) p_infty / (y ** a * exp (- y))) = 1
  + b * (integral (fun t => t ** (b - 1) * exp (- t)) (Finite y) p_infty / (y ** b * exp (- y))).
Proof.
  intros Y ->. parts. generalize (upper_next (a - 1) y Y) (pow_pos y (a - 1) Y) (exp_pos (- y)).
  replace (a - 1 + 1) with a by ring. intros -> ? ?. rewrite (power_next y a Y). field; lra.
Qed.

Lemma upper_gamma_bounds (a y : R) :
  0 < y -> a <= 1 -> 0 <= integral (fun t => t ** (a - 1) * exp (- t)) (Finite y) p_infty / (y ** a * exp (- y)) /\
  integral (fun t => t ** (a - 1) * exp (- t)) (Finite y) p_infty / (y ** a * exp (- y)) <= 1 / y.
Proof.
  intros Y A. assert (N : forall b, 0 <= upper b y / (y ** b * exp (- y))).
  { intro b. apply Rdiv_le_0_compat; [|now apply weight_pos]. apply (integral_nonneg _ _ _ _ (upper_exists b y Y));
    [easy|].
    simpl; intros; apply Rlt_le, euler_pos; lra. }
  generalize (upper_gamma_step a (a - 1) y Y eq_refl). parts. intro E. split; [apply N|].
  apply (Rle_div_r _ 1 y Y). specialize (N (a - 1)). revert E N. generalize (upper (a - 1) y / (y ** (a - 1) * exp (-
    y))).
  intros; nra.
Qed.

Lemma gamma_by_parts (a y : R) :
  0 < y -> 0 < a -> gamma a = exp (a * ln y - y) * (integral (fun t => t ** (a - 1) * exp (- t)) (Finite 0) (Finite y) /
  (y ** a * exp (- y)) + integral (fun t => t ** (a - 1) * exp (- t)) (Finite y) p_infty / (y ** a * exp (- y))).
Proof.
  intros Y A. parts. rewrite (gamma_split a y A Y), power_positive by easy. unfold Rminus. rewrite exp_plus.
  field. split; apply Rgt_not_eq, exp_pos.
Qed.

Lemma erfc_by_upper (a x y : R) :
  0 < x -> y = x ** 2 -> a = 1 / 2 -> erfc x = x * exp (- y) / sqrt PI * (integral (fun t => t ** (a - 1) * exp (- t))
  (Finite y) p_infty / (y ** a * exp (- y))).
Proof.
  intros X. powers. intros -> ->. parts. unfold upper. rewrite (integral_value _ _ _ _ (upper_half _ (pow2_ge_0 x))).
  rewrite pow_half, sqrt_pow2 by nra. generalize root_pi (exp_pos (- x ^ 2)). intros. field; lra.
Qed.

Lemma erfc_by_lower (a x y : R) :
  0 < x -> y = x ** 2 -> a = 1 / 2 -> erfc x = 1 - x * exp (- y) / sqrt PI * (integral (fun t => t ** (a - 1) * exp (-
  t)) (Finite 0) (Finite y) / (y ** a * exp (- y))).
Proof.
  intros X Y A. rewrite (erfc_by_upper a x y X Y A). revert Y A. powers. intros -> ->. parts.
  replace (lower (1 / 2) (x ^ 2)) with (gamma (1 / 2) - upper (1 / 2) (x ^ 2)) by (rewrite (gamma_split _ (x ^ 2));
    nra).
  rewrite gamma_half, pow_half, sqrt_pow2 by nra. generalize root_pi (exp_pos (- x ^ 2)). intros. field; lra.
Qed.

Lemma erfc_tail : tends (fun t => t * exp (t ** 2) * erfc t) p_infty (Finite (1 / sqrt PI)).
Proof.
  assert (P := root_pi). apply (tends_near _ _ (fun t => t * exp (t ^ 2) * erfc t * sqrt PI * (1 / sqrt PI))).
  2: { apply near_all. intro. powers. field; lra. }
  apply tends_equal with (1 * (1 / sqrt PI)); [apply tends_mul; [|apply tends_const] | ring].
  apply tends_real. intros e E. exists (1 + / e). intros x L. assert (Q := Rinv_0_lt_compat e E).
  assert (X : 0 < x) by lra. assert (Y : 0 < x ^ 2) by nra.
  assert (Small : 1 / x ^ 2 < e).
  { apply Rlt_div_l; [easy|]. rewrite <- (Rinv_r e) at 1 by lra. apply Rmult_lt_compat_l; nra. }
  rewrite (erfc_by_upper (1 / 2) x (x ^ 2) X); [| now powers | easy].
  generalize (upper_gamma_step (1 / 2) _ _ Y eq_refl) (upper_gamma_bounds (1 / 2 - 1) _ Y ltac:(lra)). parts.
  generalize (upper (1 / 2) (x ^ 2) / ((x ^ 2) ** (1 / 2) * exp (- x ^ 2))). intros u Step Bounds.
  replace (x * _ * _ * _) with (x ^ 2 * u); [lra|]. rewrite exp_Ropp. generalize (exp_pos (x ^ 2)); intro. field; lra.
Qed.

(* The substitution u = b t^c in Euler's integral. *)
Lemma gamma_integral (a b c : R) :
  0 < a -> 0 < b -> 0 < c -> has_integral (fun t => t ** (a - 1) * exp (- b * t ** c)) (Finite 0) p_infty (gamma (a / c)
  / (c * b ** (a / c))).
Proof.
  intros A B C. assert (Q : 0 < a / c) by now apply Rdiv_lt_0_compat.
  destruct (integral_elim _ 0 p_infty _ I (gamma_is_integral _ Q)) as (F & l & P & F0 & F1).
  assert (Pos : forall t, 0 < t -> 0 < b * t ** c) by (intros; apply Rmult_lt_0_compat; auto using pow_pos).
  assert (K := pow_pos b (a / c) B). set (k := / (c * b ** (a / c))).
  assert (Scaled : forall Fl (g : R -> R) (v : R), filterlim g Fl (locally v) -> filterlim (fun t => k * g t) Fl
    (locally (k * v))).
  { intros Fl g v H. exact (filterlim_comp _ _ _ _ _ _ _ _ H (filterlim_scal_r k v)). }
  apply amount_equal with (k * (l + gamma (a / c)) - k * l); [|unfold k; field; lra].
  apply (by_primitive _ _ _ (fun t => k * F (b * t ** c))); [easy | intros t T _; simpl in T; split | apply Scaled ..].
  - eapply d_equal.
    + apply d_scale, (d_chain F); [now apply d_scale, power_slope|].
      apply (primitive_derivative _ _ _ _ _ P); [split; simpl; auto | auto using euler_continuous].
    + unfold euler, k. rewrite (power_positive (b * _)), ln_mult, log_pow by auto using pow_pos.
      replace ((a / c - 1) * (ln b + c * ln t)) with (a / c * ln b + - ln b + (a - 1) * ln t + - ((c - 1) * ln t)) by
        (field; lra).
      rewrite !exp_plus, !(exp_Ropp (ln _)), (exp_Ropp (_ * ln t)), exp_ln, <- !power_positive, Ropp_mult_distr_l by
        easy.
      generalize (pow_pos t (c - 1) T); intro. field; lra.
  - eapply c_of_derivative, d_mul; [|apply d_exp, d_scale]; now apply power_slope.
  - apply (filterlim_comp _ _ _ _ F _ (from_above 0)); [|easy]. intros S H.
    assert (Z := c_mul _ _ _ (continuous_const b 0) (power_at_zero c C) (fun u => 0 < u -> S u)).
    cbv beta in Z. rewrite zero_pow, Rmult_0_r in Z by easy. destruct (Z H) as [d D]. exists d. intros t ? T. now apply
      D, Pos.
  - apply (filterlim_comp _ _ _ _ F _ (from_below p_infty)); [|easy].
    assert (L : tends (fun t => b * t ** c) p_infty p_infty).
    { apply (tends_near _ _ (fun t => exp (ln t * c) * b)).
      - apply (large_mul _ b), B; [|apply tends_const]. apply large_exp, (large_mul _ c), C; [apply is_lim_ln_p | apply
        tends_const].
      - exists 0. intros t T. rewrite power_positive, (Rmult_comm c) by easy. ring. }
    intros S [M H]. destruct (L S) as [N D]; [exists M; intros; now apply H|]. exists N. intros; now apply D.
Qed.

Lemma exp_convex p u v : 0 <= p <= 1 -> exp (p * u + (1 - p) * v) <= p * exp u + (1 - p) * exp v.
Proof.
  intro P. set (m := p * u + (1 - p) * v).
  assert (T : forall w, exp m * (1 + (w - m)) <= exp w).
  { intro w. replace (exp w) with (exp m * exp (w - m)) by (rewrite <- exp_plus; f_equal; ring).
    apply Rmult_le_compat_l; [apply Rlt_le, exp_pos | apply exp_tangent]. }
  generalize (Rmult_le_compat_l p _ _ (proj1 P) (T u)) (Rmult_le_compat_l (1 - p) _ _ ltac:(lra) (T v)). unfold m. lra.
Qed.

(* Hoelder's inequality for Euler's integral. *)
Lemma gamma_log_convex (p x y : R) :
  0 < x -> 0 < y -> 0 <= p -> p <= 1 -> ln (gamma (p * x + (1 - p) * y)) <= p * ln (gamma x) + (1 - p) * ln (gamma y).
Proof.
  intros X Y P P'. set (z := p * x + (1 - p) * y). assert (Z : 0 < z) by (unfold z; destruct (Rle_dec x y); nra).
  assert (Gx := gamma_pos x X). assert (Gy := gamma_pos y Y). set (m := p * ln (gamma x) + (1 - p) * ln (gamma y)).
  rewrite <- (ln_exp m). apply log_le; [now apply gamma_pos|].
  assert (H := integral_add _ _ _ _ _ _ (integral_scale _ _ _ (p / gamma x) _ (gamma_is_integral x X))
    (integral_scale _ _ _ ((1 - p) / gamma y) _ (gamma_is_integral y Y))).
  replace (p / gamma x * _ + _) with 1 in H by (field; lra).
  enough (0 <= exp m * 1 + -1 * gamma z) by lra.
  apply (integral_nonneg _ _ _ _ (combination _ _ _ _ _ _ (exp m) H (gamma_is_integral z Z))); [easy|]. intros t T _.
  assert (E : forall w c, exp ((w - 1) * ln t + - t + - c) = euler w t / exp c).
  { intros. unfold euler. now rewrite !exp_plus, (exp_Ropp c), power_positive. }
  generalize (exp_convex p ((x - 1) * ln t + - t + - ln (gamma x)) ((y - 1) * ln t + - t + - ln (gamma y)) (conj P P')).
  replace (p * _ + (1 - p) * _) with ((z - 1) * ln t + - t + - m) by (unfold z, m; ring).
  rewrite !E, !exp_ln by easy. intros L%Rle_div_l; [lra | apply exp_pos].
Qed.

(* The beta integral B(b), for a fixed a, falls as b grows, while Q(b) = gamma (a + b) / gamma b rises. Their product
  has
   period 1, and Q(b + 1) / Q(b) tends to 1: so the product is constant. *)
Lemma constant_product (B Q : R -> R) a : 0 < a -> (forall b, 0 < b -> 0 < B b /\ 0 < Q b) ->
  (forall b c, 0 < b <= c -> B c <= B b /\ Q b <= Q c) ->
  (forall b, 0 < b -> B (b + 1) * Q (b + 1) = B b * Q b /\ Q (b + 1) = (1 + a / b) * Q b) ->
  forall b c, 0 < b -> 0 < c -> B b * Q b <= B c * Q c.
Proof.
  intros A Pos Mono Step.
  assert (Far : forall b u, 0 < b <= u -> exists v, u <= v <= u + 1 /\ B v * Q v = B b * Q b).
  { intros b u L. destruct (nfloor_ex (u - b)) as [n N]; [lra|]. exists (b + INR (S n)). split; [rewrite S_INR; lra|].
    generalize (S n); intro k. induction k as [|k <-]; [simpl; now rewrite Rplus_0_r|].
    rewrite S_INR, <- Rplus_assoc. apply Step. generalize (pos_INR k); lra. }
  intros b c Hb Hc. apply le_epsilon. intros e E. set (p := B c * Q c).
  assert (P : 0 < a * p / e) by (destruct (Pos c Hc); unfold p; apply Rdiv_lt_0_compat; auto using Rmult_lt_0_compat).
  destruct (Far c (b + c + a * p / e)) as (u & [U _] & Eu); [lra|]. destruct (Far b u) as (v & V & <-); [lra|].
  apply Rle_trans with (B u * Q (u + 1)).
  - apply Rmult_le_compat; [apply Rlt_le, Pos | apply Rlt_le, Pos | apply Mono ..]; lra.
  - destruct (Step u) as [_ ->]; [lra|]. replace (B u * _) with (p + a * p / u) by (unfold p; rewrite <- Eu; field;
    lra).
    apply Rplus_le_compat_l, Rle_div_l; [lra|]. rewrite (Rmult_comm e). apply Rle_div_l; lra.
Qed.

Definition beta (a b t : R) : R := t ** (a - 1) * (1 - t) ** (b - 1).

Lemma reflected_slope b t : t < 1 -> has_derivative (fun t => (1 - t) ** b) t (b * (1 - t) ** (b - 1) * (0 - 1)).
Proof. intro T. apply (d_chain (fun s => s ** b)); [apply d_sub; [apply d_const | apply d_id] | apply power_slope; lra].
  Qed.

Lemma beta_inside a b t : 0 < t -> t < 1 -> continuous (beta a b) t /\ 0 < beta a b t.
Proof.
  intros L R. split; [|apply Rmult_lt_0_compat; apply pow_pos; lra].
  eapply c_of_derivative, d_mul; [now apply power_slope | now apply reflected_slope].
Qed.

Lemma beta_parts a b : 0 < a -> 0 <= b ->
  has_integral (fun t => (a + b) * beta a (b + 1) t + -1 * (b * beta a b t)) 0 1 (0 ** b).
Proof.
  intros A B. apply amount_equal with (1 ** a * (1 - 1) ** b - 0 ** a * (1 - 0) ** b).
  2: { rewrite (zero_pow a A), (power_positive 1), ln_1, Rmult_0_r, exp_0, Rminus_eq_0 by lra. ring. }
  apply (antiderivative_closed _ _ _ (fun t => t ** a * (1 - t) ** b)); [simpl; intros t L R; split | lra | |].
  - eapply d_equal; [apply d_mul; [now apply power_slope | now apply reflected_slope]|]. unfold beta.
    replace (b + 1 - 1) with b by ring. cbv beta. rewrite (power_next t a), (power_next (1 - t) b) by lra. ring.
  - apply c_add; [|apply c_mul; [apply continuous_const|]]; (apply c_mul; [apply continuous_const | now apply
    beta_inside]).
  - apply c_mul; [now apply power_at_zero | eapply c_of_derivative, reflected_slope; lra].
  - apply c_mul; [eapply c_of_derivative, power_slope; lra|]. destruct B as [B| <-].
    + apply c_pow; [apply c_sub; [apply continuous_const | apply continuous_id] | easy].
    + apply (continuous_ext (fun _ => 1)); [intro; now powers | apply continuous_const].
Qed.

Lemma beta_first a : 0 < a -> has_integral (beta a 1) 0 1 (/ a).
Proof.
  intro A. apply amount_equal with (/ a * 0 ** 0); [|powers; ring].
  apply (integral_same _ _ _ _ _ (integral_scale _ _ _ (/ a) _ (beta_parts a 0 A (Rle_refl 0)))); [simpl; lra|].
  intros. rewrite Rplus_0_l. field; lra.
Qed.

Lemma beta_before a b v : 0 < a -> 0 < b -> has_integral (beta a (b + 1)) 0 1 v -> has_integral (beta a b) 0 1 ((1 + a /
  b) * v).
Proof.
  intros A B H. assert (P := integral_scale _ _ _ (/ b) _ (combination _ _ _ _ _ _ (a + b) H (beta_parts a b A
    ltac:(lra)))).
  eapply amount_equal; [apply (integral_same _ _ _ _ _ P) | rewrite zero_pow by easy]; [simpl | intros; field | field];
    lra.
Qed.

Lemma beta_exists a b : 0 < a -> 0 < b -> has_integral (beta a b) 0 1 (integral (beta a b) 0 1).
Proof.
  intros A B. eapply as_existence, beta_before; auto.
  assert (C : forall t, continuous (fun t => (1 - t) ** b) t).
  { intro. apply c_pow; [apply c_sub; [apply continuous_const | apply continuous_id] | easy]. }
  assert (E : forall t, inside 0 1 t -> (1 - t) ** b = beta a (b + 1) t / beta a 1 t).
  { intros t [T _]. unfold beta. replace (b + 1 - 1) with b by ring. rewrite Rminus_eq_0. powers. field.
    now apply Rgt_not_eq, pow_pos. }
  eapply (integrable_by_ratio 0 1 _ _ _ _ _ (beta_first a A) Rlt_0_1); [intros t []; split; now apply beta_inside | |].
  - exact (filterlim_ext_loc _ _ (filter_imp _ _ E (above_inside 0 1 Rlt_0_1)) (above_continuous _ _ (C 0))).
  - exact (filterlim_ext_loc _ _ (filter_imp _ _ E (below_inside 0 1 Rlt_0_1)) (below_continuous _ _ (C 1))).
Qed.

Lemma gamma_ratio_rises a b c : 0 < a -> 0 < b <= c -> gamma (a + b) / gamma b <= gamma (a + c) / gamma c.
Proof.
  intros A B. set (p := a / (a + c - b)).
  assert (P : 0 <= p <= 1) by (split; [apply Rdiv_le_0_compat | apply Rle_div_l]; lra).
  generalize (gamma_log_convex p (a + c) b) (gamma_log_convex (1 - p) (a + c) b).
  replace (p * (a + c) + (1 - p) * b) with (a + b) by (unfold p; field; lra).
  replace ((1 - p) * (a + c) + (1 - (1 - p)) * b) with c by (unfold p; field; lra). intros.
  apply le_of_logs; [apply Rdiv_lt_0_compat .. | rewrite !ln_div]; try apply gamma_pos; lra.
Qed.

Lemma beta_integral (a b : R) :
  0 < a -> 0 < b -> has_integral (fun t => t ** (a - 1) * (1 - t) ** (b - 1)) (Finite 0) (Finite 1) (gamma a * gamma b /
  gamma (a + b)).
Proof.
  intros A. set (B b := integral (beta a b) 0 1). set (Q b := gamma (a + b) / gamma b).
  assert (H := fun b => beta_exists a b A). assert (G := fun b P => Rgt_not_eq _ _ (gamma_pos b P)).
  assert (K : forall b c, 0 < b -> 0 < c -> B b * Q b <= B c * Q c).
  { clear b. apply (constant_product B Q a A); [intros b P | intros b c L | intros b P].
    - split; [apply (integral_pos _ _ _ _ (H b P) Rlt_0_1), beta_inside | apply Rdiv_lt_0_compat; apply gamma_pos; lra].
    - split; [|now apply gamma_ratio_rises]. enough (0 <= 1 * B b + -1 * B c) by lra.
      apply (integral_nonneg _ _ _ _ (combination _ _ _ _ _ _ 1 (H b ltac:(lra)) (H c ltac:(lra)))); simpl; [lra|].
      intros t T T'. unfold beta. enough ((1 - t) ** (c - 1) <= (1 - t) ** (b - 1)) as M
        by (generalize (Rmult_le_compat_l _ _ _ (Rlt_le _ _ (pow_pos t (a - 1) T)) M); lra).
      rewrite !power_positive by lra. apply exp_le. generalize (log_tangent (1 - t)). nra.
    - unfold B at 2. rewrite (integral_value _ _ _ _ (beta_before a b _ A P (H (b + 1) ltac:(lra)))). fold (B (b + 1)).
      unfold Q. rewrite <- Rplus_assoc, !gamma_next by lra. split; field; split; auto; lra. }
  intro P. apply (amount_equal _ _ _ _ _ (H b P)). fold (B b).
  replace (gamma a) with (B 1 * Q 1).
  - rewrite (Rle_antisym _ _ (K 1 b Rlt_0_1 P) (K b 1 P Rlt_0_1)). unfold Q. field. split; apply G; lra.
  - unfold B, Q. rewrite (integral_value _ _ _ _ (beta_first a A)), gamma_next, gamma_one by lra. field; lra.
Qed.

Lemma gamma_step_bound (s x : R) : 0 < x -> 0 <= s -> s <= 1 -> gamma (x + s) <= x ** s * gamma x.
Proof.
  intros X S S'. generalize (gamma_log_convex s (x + 1) x ltac:(lra) X S S'). assert (G := gamma_pos x X).
  replace (s * (x + 1) + (1 - s) * x) with (x + s) by ring. rewrite gamma_next, ln_mult by lra. intro L.
  apply le_of_logs; [apply gamma_pos; lra | apply Rmult_lt_0_compat; auto using pow_pos |].
  rewrite ln_mult, log_pow by auto using pow_pos. lra.
Qed.

Lemma gamma_above (x : R) : 0 < x -> (x / exp 1) ** x <= x * gamma x.
Proof.
  intro X. rewrite <- gamma_next, (gamma_split _ x), upper_next by lra.
  replace ((x / exp 1) ** x) with (x ** x * exp (- x)).
  - assert (0 <= lower (x + 1) x /\ 0 <= upper x x); [split|nra].
    + apply (integral_nonneg _ _ _ _ (lower_exists (x + 1) x ltac:(lra) X)); simpl; [lra|]. intros; now apply Rlt_le,
      euler_pos.
    + apply (integral_nonneg _ _ _ _ (upper_exists x x X)); simpl; [easy|]. intros; apply Rlt_le, euler_pos; lra.
  - rewrite !power_positive, ln_div, ln_exp, <- exp_plus by auto using Rdiv_lt_0_compat, exp_pos. f_equal; ring.
Qed.

Lemma gamma_below (x : R) : 1 <= x -> x * gamma x <= x ** x.
Proof.
  intro X. destruct (nfloor_ex (x - 1)) as [n N]; [lra|]. rewrite (power_next x x), (Rmult_comm _ x) by lra.
  apply Rmult_le_compat_l; [lra|]. revert x X N. induction n as [|n IH]; intros x X N.
  - simpl in N. apply Rle_trans with (1 ** (x - 1)); [|apply pow_le_base; lra].
    generalize (gamma_step_bound (x - 1) 1). replace (1 + (x - 1)) with x by ring. rewrite gamma_one. lra.
  - rewrite S_INR in N. assert (P := pos_INR n). replace x with (x - 1 + 1) at 1 by ring. rewrite gamma_next by lra.
    apply Rle_trans with ((x - 1) ** (x - 1)); [|apply pow_le_base; lra].
    rewrite (power_next (x - 1) (x - 1)), Rmult_comm by lra. apply Rmult_le_compat_r; [|apply IH]; lra.
Qed.

Lemma gaussian_wave (a b : R) :
  0 < a -> has_integral (fun t => exp (- a * t ** 2) * cos (b * t)) (Finite 0) p_infty (sqrt (PI / a) / 2 * exp (- (b **
  2) / (4 * a))).
Proof.
  intro A. assert (R := sqrt_lt_R0 a A). rewrite sqrt_div_alt by easy. generalize (sqrt_sqrt a (Rlt_le _ _ A)).
  revert R; generalize (sqrt a); intros r R <-. set (W := RInt (wave (b / r)) 0).
  assert (D : forall t, has_derivative (fun t => / r * W (r * t)) t (exp (- (r * r) * t ** 2) * cos (b * t))).
  { intro t. eapply d_equal; [apply d_scale, (d_chain W (wave (b / r) (r * t))); [apply d_scale, d_id|]|].
    - apply (is_derive_RInt (wave (b / r)) W 0); [|apply (ex_derive_continuous (wave _)); unfold wave, bell; now
      auto_derive].
      apply filter_forall. intro. apply (RInt_correct (wave _)), wave_integrable.
    - powers. unfold wave, bell. replace (b / r * (r * t)) with (b * t) by (field; lra).
      replace (- (r * t) ^ 2) with (- (r * r) * t ^ 2) by ring. field; lra. }
  apply amount_equal with (/ r * (sqrt PI / 2 * exp (- ((b / r) ^ 2 / 4))) - / r * W (r * 0)).
  - apply (by_primitive _ _ _ (fun t => / r * W (r * t))); [easy | intros t _ _; split; [apply D|] | |].
    + apply (continuous_ext (fun t => exp (- (r * r) * t ^ 2) * cos (b * t))); [intro; now powers|].
      apply (ex_derive_continuous (fun t => exp (- (r * r) * t ^ 2) * cos (b * t))). now auto_derive.
    + exact (above_continuous _ _ (c_of_derivative _ _ _ (D 0))).
    + apply at_infinity, tends_mul; [apply tends_const|]. apply (tends_along _ _ (fun t => r * t) W), wave_limit.
      apply (is_lim_ext (fun t => t * r)); [intro; ring|]. apply (large_mul _ r), R; [apply tends_id | apply
        tends_const].
  - unfold W. rewrite Rmult_0_r, RInt_point. powers. replace (- b ^ 2 / (4 * (r * r))) with (- ((b / r) ^ 2 / 4)) by
    (field; lra).
    change (@zero _) with 0. field; lra.
Qed.
