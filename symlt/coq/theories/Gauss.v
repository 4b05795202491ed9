(* The Gaussian integral: erfc falls to 0. With E(x) the integral of exp(-t^2) from 0 to x, the sum of E(x)^2 and the
   integral of exp(-x^2 (1 + t^2)) / (1 + t^2) from 0 to 1 has derivative 0, and is pi/4 at 0. *)
From Coq Require Import Reals Lra.
From Coquelicot Require Import Coquelicot.
From Symlt Require Import DefDerivatives DefLimits DefErf Exponential Derivatives Neighbourhoods Limits.
Open Scope R_scope.

Definition bell (t : R) : R := exp (- t ^ 2).
Definition kernel (x t : R) : R := exp (- x ^ 2 * (1 + t ^ 2)) / (1 + t ^ 2).

Lemma bell_continuous t : continuous bell t.
Proof. apply (ex_derive_continuous bell). unfold bell. now auto_derive. Qed.

Lemma bell_integrable a b : ex_RInt bell a b.
Proof. apply (ex_RInt_continuous bell). intros; apply bell_continuous. Qed.

Lemma kernel_integrable x : ex_RInt (kernel x) 0 1.
Proof. apply (ex_RInt_continuous (kernel x)). intros t _. apply (ex_derive_continuous (kernel x)). unfold kernel.
  auto_derive; nra. Qed.

Lemma kernel_slope x t : is_derive (fun u => kernel u t) x (-2 * bell x * (x * bell (x * t + 0))).
Proof.
  unfold kernel, bell. auto_derive; [easy|]. replace (exp (- (x * (x * 1)) * _)) with (bell x * bell (x * t + 0)).
  - unfold bell. field. nra.
  - unfold bell. rewrite <- exp_plus. f_equal. ring.
Qed.

Lemma kernel_derivative x : is_derive (fun u => RInt (kernel u) 0 1) x (-2 * bell x * RInt bell 0 x).
Proof.
  assert (S := fun x t => is_derive_unique _ _ _ (kernel_slope x t)).
  eapply d_equal; [apply (is_derive_RInt_param kernel)|].
  - apply filter_forall. intros u t _. eexists; apply kernel_slope.
  - intros t _. apply (continuity_2d_pt_ext _ _ _ _ (fun u v => eq_sym (S u v))).
    repeat first [apply continuity_2d_pt_mult | apply continuity_2d_pt_plus | apply continuity_2d_pt_const |
      apply continuity_2d_pt_id1 | apply continuity_2d_pt_id2 |
      apply (continuity_1d_2d_pt_comp bell); [apply continuity_pt_filterlim, bell_continuous|]].
  - apply filter_forall, kernel_integrable.
  - rewrite (RInt_ext _ _ _ _ (fun t _ => S x t)). apply is_RInt_unique.
    apply (is_RInt_scal (fun t => x * bell (x * t + 0))), (is_RInt_comp_lin bell).
    rewrite Rmult_0_r, Rmult_1_r, !Rplus_0_r. apply (RInt_correct bell), bell_integrable.
Qed.

Lemma bell_primitive x : is_derive (RInt bell 0) x (bell x).
Proof.
  apply (is_derive_RInt bell _ 0); [|apply bell_continuous]. apply filter_forall. intro.
  apply (RInt_correct bell), bell_integrable.
Qed.

Lemma square_and_rest x : 0 < x -> RInt bell 0 x * RInt bell 0 x + RInt (kernel x) 0 1 = PI / 4.
Proof.
  intro P. set (h x := RInt bell 0 x * RInt bell 0 x + RInt (kernel x) 0 1).
  assert (D : forall t, has_derivative h t 0).
  { intro t. eapply d_equal; [apply d_add; [apply d_mul; apply bell_primitive | apply kernel_derivative] | simpl; ring].
    }
  destruct (mean_value 0 x h (fun _ => 0)) as (_ & _ & _ & E); eauto using c_of_derivative.
  enough (h 0 = PI / 4) by (fold (h x); lra). unfold h. rewrite RInt_point, (is_RInt_unique _ _ _ (atan 1 - atan 0)).
  - rewrite atan_1, atan_0. unfold zero; simpl; ring.
  - apply (is_RInt_derive atan); intros t _; [|apply (ex_derive_continuous (kernel 0))]; unfold kernel; auto_derive; try
    nra.
    replace (- 0 ^ 2 * _) with 0 by ring. rewrite exp_0. field; nra.
Qed.

Lemma rest_small x : 0 <= RInt (kernel x) 0 1 <= bell x.
Proof.
  assert (K : forall t, 0 <= kernel x t <= bell x).
  { intro t. unfold kernel, bell. assert (P := exp_pos (- x ^ 2 * (1 + t ^ 2))). assert (T : 0 <= t ^ 2) by nra.
    assert (L : exp (- x ^ 2 * (1 + t ^ 2)) <= exp (- x ^ 2)) by (apply exp_le; nra).
    split; [apply Rdiv_le_0_compat | apply Rle_div_l]; try lra. generalize (Rmult_le_pos _ _ (Rlt_le _ _ (exp_pos (- x ^
      2))) T); lra. }
  split; [apply RInt_ge_0; [lra | apply kernel_integrable | intros; apply K]|].
  apply Rle_trans with (RInt (fun _ => bell x) 0 1).
  - apply RInt_le; [lra | apply kernel_integrable | apply ex_RInt_const | intros; apply K].
  - rewrite RInt_const. unfold scal; simpl; unfold mult; simpl. lra.
Qed.

Lemma erfc_small x : 0 < x -> 0 <= erfc x <= 2 * bell x.
Proof.
  intro P. assert (S := square_and_rest x P). assert (R := rest_small x). assert (Pi := PI2_1).
  assert (Root : 0 < sqrt PI) by (apply sqrt_lt_R0; lra).
  assert (N : 0 <= erf x).
  { apply Rmult_le_pos; [apply Rdiv_le_0_compat; lra|]. apply RInt_ge_0; [lra | apply bell_integrable |].
    intros; apply Rlt_le, exp_pos. }
  assert (E : erf x * erf x * PI = 4 * (RInt bell 0 x * RInt bell 0 x)).
  { rewrite <- (sqrt_sqrt PI) by lra. unfold erf, bell. field; lra. }
  unfold erfc. assert (Q : 0 <= (1 - erf x * erf x) * PI <= 4 * bell x) by lra. clear - Q N Pi.
  assert (0 <= 1 - erf x * erf x) by nra. assert (1 - erf x * erf x <= 2 * bell x) by nra. assert (erf x <= 1) by nra.
    nra.
Qed.

Lemma erfc_vanishes : tends erfc p_infty 0.
Proof.
  apply (is_lim_le_le_loc (fun _ => 0) (fun t => 2 * exp (- t))); [|apply is_lim_const|].
  - exists 1. intros t T. generalize (erfc_small t) (exp_le (- t ^ 2) (- t)). unfold bell. nra.
  - rewrite <- (Rmult_0_r 2). apply tends_mul; [apply tends_const | apply (small_exp _ (fun t => t)), tends_id].
Qed.

(* The Fourier transform. Over [0, x], the integral W(u) of bell(t) cos(u t) has W' + u W / 2 = bell(x) sin(u x) / 2. *)
Definition wave (u t : R) : R := bell t * cos (u * t).

Lemma wave_integrable u a b : ex_RInt (wave u) a b.
Proof. apply (ex_RInt_continuous (wave u)). intros t _. apply (ex_derive_continuous (wave u)). unfold wave, bell. now
  auto_derive. Qed.

Lemma wave_derivative x u :
  is_derive (fun u => RInt (wave u) 0 x) u (bell x * sin (u * x) / 2 - u / 2 * RInt (wave u) 0 x).
Proof.
  assert (D : forall u t, is_derive (fun u => wave u t) u (- (bell t * t) * sin (u * t))).
  { intros. unfold wave. auto_derive; [easy | ring]. }
  assert (S := fun u t => is_derive_unique _ _ _ (D u t)).
  eapply d_equal; [apply (is_derive_RInt_param wave)|].
  - apply filter_forall. intros v t _. eexists; apply D.
  - intros t _. apply (continuity_2d_pt_ext _ _ _ _ (fun u v => eq_sym (S u v))).
    repeat first [apply continuity_2d_pt_mult | apply continuity_2d_pt_opp | apply continuity_2d_pt_id1 |
      apply continuity_2d_pt_id2 | apply (continuity_1d_2d_pt_comp sin); [apply continuity_sin|] |
      apply (continuity_1d_2d_pt_comp bell); [apply continuity_pt_filterlim, bell_continuous|]].
  - apply filter_forall. intro. apply wave_integrable.
  - set (g t := bell t * sin (u * t) / 2). set (h t := u / 2 * wave u t - bell t * t * sin (u * t)).
    rewrite (RInt_ext _ (fun t => h t - u / 2 * wave u t)) by (intros; rewrite S; unfold h; simpl; ring).
    replace (bell x * sin (u * x) / 2) with (g x - g 0) by (unfold g; rewrite Rmult_0_r, sin_0; field).
    apply is_RInt_unique, (is_RInt_minus h (fun t => u / 2 * wave u t)).
    + apply (is_RInt_derive g h); intros t _; [|apply (ex_derive_continuous h)]; unfold g, h, wave, bell; auto_derive;
      auto.
      simpl; field.
    + apply (is_RInt_scal (wave u)), (RInt_correct (wave u)), wave_integrable.
Qed.

Lemma wave_close u x : Rabs (exp (u ^ 2 / 4) * RInt (wave u) 0 x - RInt bell 0 x) <= exp (u ^ 2 / 4) * bell x * Rabs u.
Proof.
  set (h v := exp (v ^ 2 / 4) * RInt (wave v) 0 x). set (k v := exp (v ^ 2 / 4) * bell x * (sin (v * x) / 2)).
  assert (D : forall v, has_derivative h v (k v)).
  { intro v. eapply d_equal; [apply (d_mul (exp (v ^ 2 / 4) * (v / 2))); [|apply wave_derivative] | unfold k; simpl;
    field].
    unfold has_derivative. auto_derive; [easy|]. simpl. unfold Rdiv. field. }
  destruct (MVT_gen h 0 u k) as (v & V & E); [intros; apply D | intros; eapply continuity_pt_filterlim, c_of_derivative,
    D |].
  replace (RInt bell 0 x) with (h 0).
  - fold (h u). rewrite E, Rminus_0_r, Rabs_mult. apply Rmult_le_compat_r; [apply Rabs_pos|].
    assert (L : exp (v ^ 2 / 4) * bell x <= exp (u ^ 2 / 4) * bell x).
    { apply Rmult_le_compat_r; [apply Rlt_le, exp_pos | apply exp_le]. revert V. unfold Rmin, Rmax. destruct Rle_dec;
      nra. }
    generalize (SIN_bound (v * x)) (Rmult_lt_0_compat _ (bell x) (exp_pos (v ^ 2 / 4)) (exp_pos _)) L. unfold k.
    generalize (exp (v ^ 2 / 4) * bell x). clear. intros. apply Rabs_le. nra.
  - unfold h. replace (0 ^ 2 / 4) with 0 by field. rewrite exp_0, Rmult_1_l. apply RInt_ext. intros. unfold wave.
    now rewrite Rmult_0_l, cos_0, Rmult_1_r.
Qed.

Lemma wave_limit u : tends (RInt (wave u) 0) p_infty (sqrt PI / 2 * exp (- (u ^ 2 / 4))).
Proof.
  assert (P := exp_pos (u ^ 2 / 4)). assert (Root := sqrt_lt_R0 _ PI_RGT_0). rewrite exp_Ropp.
  set (c := sqrt PI / 2 * / exp (u ^ 2 / 4)).
  assert (T : forall s, tends (fun x => c + (- c * erfc x + s * exp (- (x * x)))) p_infty c).
  { intro s. replace (Finite c) with (Finite (c + (- c * 0 + s * 0))) by (f_equal; ring).
    repeat first [apply tends_const | apply erfc_vanishes | apply tends_add | apply tends_mul].
    apply small_exp, (is_lim_mult _ _ _ p_infty p_infty); try apply is_lim_id; easy. }
  refine (is_lim_le_le_loc _ _ _ _ _ _ (T (- Rabs u)) (T (Rabs u))). exists 0. intros x _.
  generalize (wave_close u x). intro H. apply Rabs_le_between' in H.
  replace (exp (- (x * x))) with (bell x) by (unfold bell; f_equal; ring).
  replace (RInt bell 0 x) with (exp (u ^ 2 / 4) * (c - c * erfc x)) in H by (unfold c, erfc, erf, bell; simpl; field;
    simpl in P; lra).
  split; apply (Rmult_le_reg_l _ _ _ P); lra.
Qed.
