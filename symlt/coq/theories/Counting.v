(* The facts of counting.facts. *)
From Coq Require Import Reals Lra Lia Psatz.
From Symlt Require Import DefNumbers DefSums DefCounting Tools Integers Ranges Sums.
Open Scope R_scope.

Lemma from_zero (A : R -> Prop) : A 0 -> (forall n, integer n -> 0 <= n -> A n -> A (n + 1)) ->
  forall n, integer n -> 0 <= n -> A n.
Proof. intros Base Step n. apply induction; auto; whole. Qed.

(* Cases a <= b and b + 1 <= a, for integers. *)
Ltac apart a b := destruct (Rle_or_lt a b) as [?|?%integer_gap]; [| | whole ..].

Lemma factorial_INR n : factorial (INR n) = INR (fact n).
Proof. unfold factorial. now rewrite (INR_IZR_INZ n), Int_part_IZR, Nat2Z.id. Qed.

Lemma factorial_zero : factorial 0 = 1.
Proof. apply (factorial_INR 0). Qed.

Lemma integer_factorial n : integer (factorial n).
Proof. apply integer_INR. Qed.

Lemma factorial_positive n : 1 <= factorial n.
Proof. apply (le_INR 1), lt_O_fact. Qed.

Lemma factorial_nonzero n : factorial n <> 0.
Proof. generalize (factorial_positive n); lra. Qed.

Lemma factorial_step n : integer n -> 0 <= n -> factorial (n + 1) = (n + 1) * factorial n.
Proof. intros I H. destruct (natural n I H) as [m ->]. now rewrite <- S_INR, !factorial_INR, <- mult_INR. Qed.

Lemma factorial_le m n : m <= n -> factorial m <= factorial n.
Proof. intros H%floor_mono%le_IZR. apply le_INR, fact_le. lia. Qed.

Lemma binomial_outside k n : k < 0 \/ n < k -> binomial n k = 0.
Proof. intro; apply ite_no; lra. Qed.

Lemma binomial_factorials k n : 0 <= k -> k <= n -> binomial n k = factorial n / (factorial k * factorial (n - k)).
Proof. intros; now apply ite_yes. Qed.

Lemma binomial_above_zero k n : 0 <= k -> k <= n -> 0 < binomial n k.
Proof.
  intros. rewrite binomial_factorials by auto.
  generalize (factorial_positive n) (factorial_positive k) (factorial_positive (n - k)); intros.
  apply Rdiv_lt_0_compat; nra.
Qed.

Lemma binomial_nonneg k n : 0 <= binomial n k.
Proof.
  destruct (Rle_or_lt 0 k), (Rle_or_lt k n); try (rewrite binomial_outside; lra). now apply Rlt_le, binomial_above_zero.
Qed.

Lemma binomial_symmetric k n : binomial n k = binomial n (n - k).
Proof.
  destruct (Rle_or_lt 0 k), (Rle_or_lt k n); try (rewrite !binomial_outside; lra).
  rewrite !binomial_factorials by lra. replace (n - (n - k)) with k by lra. now rewrite Rmult_comm.
Qed.

Lemma binomial_zero n : integer n -> 0 <= n -> binomial n 0 = 1.
Proof. intros. rewrite binomial_factorials, factorial_zero, Rminus_0_r by lra. field. apply factorial_nonzero. Qed.

Lemma binomial_step k n : integer n -> integer k -> 0 <= n -> (k + 1) * binomial n (k + 1) = (n - k) * binomial n k.
Proof.
  intros In Ik H. apart 0 k; [apart n k|].
  - rewrite (binomial_outside (k + 1)) by lra. destruct (Req_dec n k) as [->|]; [|rewrite binomial_outside]; lra.
  - rewrite !binomial_factorials by lra. replace (n - k) with (n - (k + 1) + 1) by lra.
    rewrite !factorial_step by (whole; lra). field. repeat split; try apply factorial_nonzero; lra.
  - rewrite (binomial_outside k) by lra. destruct (Req_dec (k + 1) 0) as [->|]; [|rewrite binomial_outside]; lra.
Qed.

Lemma absorption k n : integer n -> integer k -> 0 <= n -> (k + 1) * binomial (n + 1) (k + 1) = (n + 1) * binomial n k.
Proof.
  intros In Ik H. apart 0 k; [apart k n|].
  - rewrite !binomial_factorials, !factorial_step by (whole; lra). replace (n + 1 - (k + 1)) with (n - k) by lra.
    field. repeat split; try apply factorial_nonzero; lra.
  - rewrite !binomial_outside; lra.
  - rewrite (binomial_outside k) by lra. destruct (Req_dec (k + 1) 0) as [->|]; [|rewrite binomial_outside]; lra.
Qed.

Lemma pascal k n : integer n -> integer k -> 0 <= n -> binomial (n + 1) k = binomial n k + binomial n (k - 1).
Proof.
  intros In Ik H. destruct (Req_dec k 0) as [->|N].
  - rewrite !binomial_zero, binomial_outside; whole; lra.
  - assert (I : integer (k - 1)) by whole. generalize (absorption _ n In I H) (binomial_step _ n In I H).
    replace (k - 1 + 1) with k by lra. intros. apply (Rmult_eq_reg_l k); lra.
Qed.

Lemma binomial_of_zero k : k <> 0 -> binomial 0 k = 0.
Proof. intro; apply binomial_outside; lra. Qed.

Lemma integer_binomial k n : integer n -> integer k -> integer (binomial n k).
Proof.
  intros In. destruct (Rle_or_lt 0 n) as [H|]; [|rewrite binomial_outside by lra; intro; whole].
  revert k. pattern n. apply from_zero; auto.
  - intros k _. destruct (Req_dec k 0) as [->|]; [rewrite binomial_zero | rewrite binomial_of_zero]; whole; lra.
  - intros m I M IH k K. rewrite pascal by auto. apply integer_add; apply IH; whole.
Qed.

Lemma binomial_positive k n : integer n -> integer k -> 0 <= k -> k <= n -> 1 <= binomial n k.
Proof.
  intros. rewrite <- (Rplus_0_l 1). apply integer_gap; auto using integer_binomial, binomial_above_zero, integer_IZR.
Qed.

(* A sum whose terms vanish outside [c, d]. *)
Lemma sum_support a b c d f : a <= c -> d <= b -> (forall k, integer k -> k < c \/ d < k -> f k = 0) ->
  sum f a b = sum f c d.
Proof.
  intros L U H. rewrite (sum_within a b c d) by auto. apply sum_equal; intros k I _ _.
  destruct (ite_cases (c <= k <= d) (f k) 0) as [[? ->]|[? ->]]; auto. apply H; auto; lra.
Qed.

(* Pascal's rule under a sum. *)
Lemma sum_pascal n (f : R -> R) : integer n -> 0 <= n ->
  sum (fun k => binomial (n + 1) k * f k) 0 (n + 1) = sum (fun k => binomial n k * (f k + f (k + 1))) 0 n.
Proof.
  intros I H. rewrite (sum_equal _ _ _ (fun k => binomial n k * f k + binomial n (k - 1) * f k)).
  2: { intros k K _ _. rewrite pascal by auto. lra. }
  rewrite sum_add, (sum_shift 0 (n + 1) 1 (fun k => binomial n (k - 1) * f k)) by whole.
  rewrite (sum_support 0 (n + 1) 0 n), (sum_support (0 - 1) _ 0 n); try lra.
  - rewrite <- sum_add. apply sum_equal; intros k _ _ _. replace (k + 1 - 1) with k; lra.
  - intros. rewrite binomial_outside; lra.
  - intros. rewrite binomial_outside; lra.
Qed.

Lemma binomial_theorem n x y : integer n -> 0 <= n ->
  sum (fun k => binomial n k * x ** k * y ** (n - k)) 0 n = (x + y) ** n.
Proof.
  revert n. apply from_zero.
  - rewrite sum_single, binomial_zero, Rminus_0_r, !power_zero; whole; lra.
  - intros n I H IH. rewrite power_next, <- IH, <- sum_scale by auto.
    rewrite (sum_equal _ _ _ (fun k => binomial (n + 1) k * (x ** k * y ** (n + 1 - k)))) by (intros k _ _ _; lra).
    rewrite sum_pascal by auto. apply sum_equal; intros k K ? ?.
    replace (n + 1 - k) with (n - k + 1) by lra. replace (n + 1 - (k + 1)) with (n - k) by lra.
    rewrite !power_next by (whole; lra). lra.
Qed.

Lemma binomial_moment j n x y : integer n -> integer j -> 0 <= n -> 0 <= j ->
  sum (fun k => binomial k j * (binomial n k * x ** k * y ** (n - k))) 0 n = binomial n j * x ** j * (x + y) ** (n - j).
Proof.
  intros In Ij N J. apart j n.
  - rewrite (sum_support 0 n j n), (sum_shift _ _ j), <- binomial_theorem, <- sum_scale; whole; try lra.
    + replace (j - j) with 0 by lra. apply sum_equal; intros k K ? ?. rewrite !binomial_factorials by lra.
      replace (k + j - j) with k by lra. replace (n - (k + j)) with (n - j - k) by lra.
      destruct (natural k), (natural j); auto; subst. rewrite <- plus_INR at 3. rewrite !power_INR, pow_add.
      field. repeat split; apply factorial_nonzero.
    + intros k _ [?|?]; [rewrite (binomial_outside j k) | rewrite (binomial_outside k n)]; lra.
  - rewrite (binomial_outside j n), sum_null; try lra. intros k _ ? ?. rewrite (binomial_outside j k); lra.
Qed.

Lemma binomial_reciprocal n x y : integer n -> 0 <= n ->
  (n + 1) * x * sum (fun k => binomial n k * x ** k * y ** (n - k) / (k + 1)) 0 n = (x + y) ** (n + 1) - y ** (n + 1).
Proof.
  intros I H. rewrite <- (binomial_theorem (n + 1)), (sum_first 0 (n + 1)), (sum_shift (0 + 1) _ 1) by (whole; lra).
  rewrite binomial_zero, power_zero, Rminus_0_r, <- sum_scale by (whole; lra).
  replace (0 + 1 - 1) with 0 by lra. replace (n + 1 - 1) with n by lra.
  match goal with |- ?s = _ + ?t - _ => enough (s = t) by lra end. apply sum_equal; intros k K ? ?.
  replace (n + 1 - (k + 1)) with (n - k) by lra. rewrite power_next by auto.
  replace (binomial (n + 1) (k + 1)) with ((n + 1) * binomial n k / (k + 1)); [|rewrite <- absorption by auto];
    field; lra.
Qed.

Lemma vandermonde m n r : integer m -> integer n -> integer r -> 0 <= m -> 0 <= n ->
  sum (fun k => binomial m k * binomial n (r - k)) 0 r = binomial (m + n) r.
Proof.
  intros Im In Ir M N. transitivity (sum (fun k => binomial m k * binomial n (r - k)) 0 m).
  - transitivity (sum (fun k => binomial m k * binomial n (r - k)) 0 (Rmax r m)); [symmetry|];
      apply sum_support; auto using Rmax_l, Rmax_r, Rle_refl; intros k _ [?|?];
      solve [rewrite (binomial_outside k m); lra | rewrite (binomial_outside (r - k) n); lra].
  - revert r Ir. pattern m. apply from_zero; auto.
    + intros. rewrite sum_single, binomial_zero, Rminus_0_r, Rplus_0_l; whole; lra.
    + intros j Ij J IH r Ir. replace (j + 1 + n) with (j + n + 1) by lra.
      rewrite sum_pascal, pascal, <- !IH, <- sum_add by (whole; lra).
      apply sum_equal; intros k _ _ _. replace (r - (k + 1)) with (r - 1 - k); lra.
Qed.

Lemma power_nonneg x n : 0 <= x -> integer n -> 0 <= n -> 0 <= x ** n.
Proof. intros X I H. destruct (natural n I H) as [m ->]. rewrite power_INR. now apply pow_le. Qed.

Lemma binomial_le_power k n : integer n -> integer k -> 0 <= n -> 0 <= k -> binomial n k <= n ** k / factorial k.
Proof.
  intros In Ik N K. generalize (factorial_positive k); intro.
  enough (binomial n k * factorial k <= n ** k).
  { apply (Rmult_le_reg_r (factorial k)); [lra|]. unfold Rdiv. rewrite Rmult_assoc, Rinv_l; lra. }
  pattern k. apply from_zero; auto.
  - rewrite binomial_zero, factorial_zero, power_zero; auto; lra.
  - intros j I J IH. rewrite factorial_step, power_next, <- Rmult_assoc, (Rmult_comm _ (j + 1)), binomial_step by auto.
    assert (0 <= binomial n j * factorial j) by (generalize (binomial_nonneg j n) (factorial_positive j); nra). nra.
Qed.

Lemma power_le_binomial k n : integer n -> integer k -> 1 <= k -> k <= n -> (n / k) ** k <= binomial n k.
Proof.
  intros In Ik K N. assert (Q : n = n / k * k) by (field; lra). set (q := n / k) in *. assert (1 <= q) by nra.
  replace n with (n - k + k) at 1 by lra. generalize (Rle_refl k). 
  apply (from_zero (fun j => j <= k -> q ** j <= binomial (n - k + j) j)); auto; try lra.
  - intro. rewrite power_zero, binomial_zero; whole; lra.
  - intros j I J IH U. rewrite power_next, <- Rplus_assoc by auto. apply (Rmult_le_reg_l (j + 1)); [lra|].
    rewrite absorption, <- Rmult_assoc by (whole; lra).
    apply Rmult_le_compat; [nra | apply power_nonneg; auto; lra | nra | apply IH; lra].
Qed.

Lemma binomial_le_row k n : integer n -> integer k -> 0 <= n -> binomial n k <= 2 ** n.
Proof.
  intros In Ik N. revert k Ik. pattern n. apply from_zero; auto.
  - intros k _. rewrite power_zero.
    destruct (Req_dec k 0) as [->|]; [rewrite binomial_zero | rewrite binomial_of_zero]; whole; lra.
  - intros m M ? IH k K. rewrite pascal, power_next by auto.
    assert (L : integer (k - 1)) by whole. generalize (IH k K) (IH _ L); lra.
Qed.

Lemma binomial_le_middle j k n : integer n -> integer k -> integer j -> 0 <= n -> n <= 2 * j + 1 -> 2 * j <= n + 1 ->
  binomial n k <= binomial n j.
Proof.
  intros In Ik Ij N.
  assert (Rising : forall i j, integer i -> integer j -> i <= j -> 2 * j <= n + 1 -> binomial n i <= binomial n j).
  { intros i l I L H. pattern l. apply (induction _ i l); auto; [lra|]. intros m M ? IH ?.
    apply Rle_trans with (binomial n m); [apply IH; lra|]. generalize (binomial_nonneg m n) (binomial_nonneg (m + 1) n).
    destruct (Rle_or_lt 0 m); [generalize (binomial_step m n In M N); nra | rewrite (binomial_outside m); lra]. }
  intros. destruct (Rle_or_lt k j); [now apply Rising|].
  rewrite (binomial_symmetric k), (binomial_symmetric j). apply Rising; whole; lra.
Qed.

Lemma binomial_tail a b d n t x y : integer n -> 0 <= n -> 0 <= x -> 0 <= y -> 0 < t ->
  t <= 1 /\ b <= d \/ 1 <= t /\ d <= a ->
  sum (fun k => binomial n k * x ** k * y ** (n - k)) a b <= (x * t + y) ** n / t ** d.
Proof.
  intros I N X Y T Side. assert (D : 0 < t ** d) by (rewrite power_positive; auto using exp_pos).
  apply (Rmult_le_reg_l (t ** d)); auto. replace (t ** d * (_ / _)) with ((x * t + y) ** n) by (field; lra).
  rewrite <- binomial_theorem, <- sum_scale by auto.
  rewrite (sum_within (Rmin a 0) (Rmax b n) a b), (sum_within (Rmin a 0) (Rmax b n) 0 n);
    auto using Rmin_l, Rmin_r, Rmax_l, Rmax_r.
  apply sum_le; intros k K _ _. destruct (Classical_Prop.classic (0 <= k <= n)) as [[]|].
  - rewrite (ite_yes (0 <= k <= n)) by auto.
    replace ((x * t) ** k) with (x ** k * t ** k)
      by (destruct (natural k) as [m ->]; auto; now rewrite !power_INR, Rpow_mult_distr).
    assert (0 <= binomial n k * x ** k * y ** (n - k)).
    { repeat apply Rmult_le_pos; try apply binomial_nonneg; apply power_nonneg; whole; lra. }
    assert (0 < t ** k) by (rewrite power_positive; auto using exp_pos).
    match goal with |- ite ?P ?u ?v <= _ => destruct (ite_cases P u v) as [[? ->]|[? ->]] end; [|nra].
    enough (t ** d <= t ** k) by nra. rewrite !(power_positive t) by auto.
    assert (E : d * ln t <= k * ln t).
    { destruct Side as [[[L| ->] ?]|[[L| <-] ?]]; try (rewrite ln_1; lra);
        apply ln_increasing in L; rewrite ?ln_1 in L; nra. }
    destruct E as [E%exp_increasing | ->]; lra.
  - rewrite (ite_no (0 <= k <= n)), binomial_outside by lra.
    match goal with |- ite ?P ?u ?v <= _ => destruct (ite_cases P u v) as [[? ->]|[? ->]] end; lra.
Qed.
