(* The facts of sums.facts. *)
From Coq Require Import Reals Lra Lia Psatz List Classical.
From Symlt Require Import DefNumbers DefSums Tools Integers Ranges.
Open Scope R_scope.

(* By induction on the list of indices: with a hypothesis about each of them, or with none. *)
Ltac each H := apply throughout_list in H; unfold sum, product; induction H; simpl.
Ltac any a b := unfold sum, product; induction (integers_between a b); simpl.
Ltac monoid lemma := apply lemma; auto; intros; lra.

Lemma sum_empty a b f : b < a -> sum f a b = 0.
Proof. intro; monoid (over_empty Rplus). Qed.

Lemma sum_single a f : integer a -> sum f a a = f a.
Proof. intro; monoid (over_one Rplus). Qed.

Lemma sum_step a b c f : integer c -> a <= c -> b + 1 = c -> sum f a c = sum f a b + f c.
Proof. intros; monoid (over_step Rplus). Qed.

Lemma sum_split a b c f : integer c -> a <= c + 1 -> c <= b -> sum f a b = sum f a c + sum f (c + 1) b.
Proof. intros; monoid (over_split Rplus). Qed.

Lemma sum_shift a b c f : integer c -> sum f a b = sum (fun k => f (k + c)) (a - c) (b - c).
Proof. intro; monoid (over_shift Rplus). Qed.

Lemma sum_reverse a b c f : integer c -> sum f a b = sum (fun k => f (c - k)) (c - b) (c - a).
Proof. intro; monoid (over_reverse Rplus). Qed.

Lemma sum_equal a b f g : throughout a b (fun k => f k = g k) -> sum f a b = sum g a b.
Proof. intro H; each H; congruence. Qed.

Lemma sum_le a b f g : throughout a b (fun k => f k <= g k) -> sum f a b <= sum g a b.
Proof. intro H; each H; lra. Qed.

Lemma sum_last a b f : integer b -> a <= b -> sum f a b = sum f a (b - 1) + f b.
Proof. intros; apply sum_step; auto; lra. Qed.

Lemma sum_first a b f : integer a -> a <= b -> sum f a b = f a + sum f (a + 1) b.
Proof. intros. rewrite (sum_split a b a), sum_single; auto; lra. Qed.

Lemma sum_around a b f j : integer j -> a <= j -> j <= b -> sum f a b = sum f a (j - 1) + f j + sum f (j + 1) b.
Proof. intros. rewrite (sum_split a b j), (sum_last a j); auto; lra. Qed.

Lemma sum_except a b f g j : integer j -> a <= j -> j <= b -> (forall k, k <> j -> f k = g k) ->
  sum f a b = sum g a b + f j - g j.
Proof.
  intros I L U H. rewrite !(sum_around a b _ j), (sum_equal a _ f g), (sum_equal (j + 1) _ f g); auto; try lra;
    intros k ? ? ?; apply H; lra.
Qed.

Lemma sum_zero a b : sum (fun _ => 0) a b = 0.
Proof. any a b; lra. Qed.

Lemma sum_null a b f : throughout a b (fun k => f k = 0) -> sum f a b = 0.
Proof. intros ->%sum_equal; apply sum_zero. Qed.

Lemma sum_add a b f g : sum (fun k => f k + g k) a b = sum f a b + sum g a b.
Proof. any a b; lra. Qed.

Lemma sum_scale a b c f : sum (fun k => c * f k) a b = c * sum f a b.
Proof. any a b; nra. Qed.

Lemma sum_exchange (F : R -> R -> R) a b c d :
  sum (fun i => sum (F i) c d) a b = sum (fun j => sum (fun i => F i j) a b) c d.
Proof.
  unfold sum at 1 4. induction (integers_between a b) as [|i l IH]; simpl; [now rewrite sum_zero|].
  now rewrite sum_add, IH.
Qed.

Lemma sum_swap (F : R -> R -> R) a b c d f :
  sum (fun i => f i * sum (fun j => F i j) c d) a b = sum (fun j => sum (fun i => f i * F i j) a b) c d.
Proof. rewrite <- sum_exchange. apply sum_equal; intros i _ _ _. now rewrite sum_scale. Qed.

(* A sum over part of a range is a sum over all of it, of terms that are 0 outside the part. *)
Lemma sum_within a b c d f : a <= c -> d <= b -> sum f c d = sum (fun k => ite (c <= k <= d) (f k) 0) a b.
Proof.
  intros L U. set (test k := if Rle_dec c k then if Rle_dec k d then true else false else false).
  unfold sum. rewrite (over_list Rplus 0) with (l := filter test (integers_between a b)); intros; try lra.
  - induction (integers_between a b) as [|k l IH]; simpl; auto. rewrite <- IH. unfold test at 1.
    destruct (ite_cases (c <= k <= d) (f k) 0) as [[? ->]|[? ->]], (Rle_dec c k), (Rle_dec k d); simpl; lra.
  - apply NoDup_filter, distinct_between.
  - rewrite filter_In, in_between. unfold test.
    destruct (Rle_dec c k), (Rle_dec k d); intuition (lra || discriminate).
Qed.

Lemma sum_triangle (F : R -> R -> R) a b c : sum (fun i => sum (fun j => F i j) (a + c) (i + c)) a b
  = sum (fun j => sum (fun i => F i j) (j - c) b) (a + c) (b + c).
Proof.
  transitivity (sum (fun i => sum (fun j => ite (a + c <= j <= i + c) (F i j) 0) (a + c) (b + c)) a b).
  - apply sum_equal; intros i _ ? ?. apply sum_within; lra.
  - rewrite sum_exchange. apply sum_equal; intros j _ ? ?. rewrite (sum_within a b (j - c) b) by lra.
    apply sum_equal; intros i _ ? ?. destruct (Rle_or_lt j (i + c)); [rewrite !ite_yes | rewrite !ite_no]; lra.
Qed.

Lemma sum_telescope a b f g : integer a -> integer b -> a <= b + 1 ->
  throughout a b (fun k => f k = g (k + 1) - g k) -> sum f a b = g (b + 1) - g a.
Proof.
  intros Ia Ib L H. pattern b. apply (range_induction _ a b); auto.
  - rewrite sum_empty by lra. replace (a - 1 + 1) with a; lra.
  - intros k I ? ? IH. rewrite sum_last, IH, H by auto. replace (k - 1 + 1) with k; lra.
Qed.

Lemma sum_nonneg a b f : throughout a b (fun k => 0 <= f k) -> 0 <= sum f a b.
Proof. intro H; each H; lra. Qed.

Lemma term_le_sum a b f j : throughout a b (fun k => 0 <= f k) -> integer j -> a <= j -> j <= b -> f j <= sum f a b.
Proof.
  intros H I L U. rewrite (sum_around a b f j) by auto.
  assert (0 <= sum f a (j - 1) /\ 0 <= sum f (j + 1) b); [|lra].
  split; apply sum_nonneg; intros k ? ? ?; apply H; auto; lra.
Qed.

Lemma abs_sum a b f : Rabs (sum f a b) <= sum (fun k => Rabs (f k)) a b.
Proof. any a b; [rewrite Rabs_R0; lra|]. eapply Rle_trans; [apply Rabs_triang | lra]. Qed.

Lemma integer_sum a b f : throughout a b (fun k => integer (f k)) -> integer (sum f a b).
Proof. intro H; each H; whole. Qed.

Lemma below_mean x y z u v w : 0 <= x -> 0 <= y -> z ^ 2 <= x * y -> 0 <= u -> 0 <= v -> w ^ 2 <= u * v ->
  2 * z * w <= x * v + y * u.
Proof.
  intros. apply Rsqr_incr_0_var; [|nra]. unfold Rsqr.
  assert (z ^ 2 * w ^ 2 <= (x * y) * (u * v)) by (apply Rmult_le_compat; auto; nra).
  generalize (pow2_ge_0 (x * v - y * u)); lra.
Qed.

Lemma sum_cauchy_schwarz a b f g h : throughout a b (fun k => 0 <= f k /\ 0 <= g k /\ h k ** 2 <= f k * g k) ->
  sum h a b ** 2 <= sum f a b * sum g a b.
Proof.
  intro H. powers. enough (0 <= sum f a b /\ 0 <= sum g a b /\ sum h a b ^ 2 <= sum f a b * sum g a b) by tauto.
  apply throughout_list in H; unfold sum; induction H as [|k l (F & G & K) _ (F' & G' & K')]; cbn [map fold_right].
  - lra.
  - revert K; powers; intro K. generalize (below_mean _ _ _ _ _ _ F G K F' G' K'); lra.
Qed.

Lemma product_empty a b f : b < a -> product f a b = 1.
Proof. intro; monoid (over_empty Rmult). Qed.

Lemma product_single a f : integer a -> product f a a = f a.
Proof. intro; monoid (over_one Rmult). Qed.

Lemma product_step a b c f : integer c -> a <= c -> b + 1 = c -> product f a c = product f a b * f c.
Proof. intros; monoid (over_step Rmult). Qed.

Lemma product_split a b c f : integer c -> a <= c + 1 -> c <= b -> product f a b = product f a c * product f (c + 1) b.
Proof. intros; monoid (over_split Rmult). Qed.

Lemma product_shift a b c f : integer c -> product f a b = product (fun k => f (k + c)) (a - c) (b - c).
Proof. intro; monoid (over_shift Rmult). Qed.

Lemma product_equal a b f g : throughout a b (fun k => f k = g k) -> product f a b = product g a b.
Proof. intro H; each H; congruence. Qed.

Lemma product_mul a b f g : product (fun k => f k * g k) a b = product f a b * product g a b.
Proof. any a b; [|rewrite IHl]; lra. Qed.

Lemma product_inverse a b f : product (fun k => 1 / f k) a b = 1 / product f a b.
Proof. any a b; [lra|]. rewrite IHl. unfold Rdiv. rewrite Rinv_mult. lra. Qed.

Lemma product_abs a b f : product (fun k => Rabs (f k)) a b = Rabs (product f a b).
Proof. any a b; now rewrite ?Rabs_R1, ?Rabs_mult, ?IHl. Qed.

Lemma power_zero x : x ** 0 = 1.
Proof. apply (power_INR x 0). Qed.

Lemma power_next x n : integer n -> 0 <= n -> x ** (n + 1) = x * x ** n.
Proof. intros I H. destruct (natural n I H) as [m ->]. now rewrite <- S_INR, !power_INR. Qed.

Lemma product_constant a b c : integer a -> integer b -> a <= b + 1 -> product (fun _ => c) a b = c ** (b + 1 - a).
Proof.
  intros Ia Ib L. pattern b. apply (range_induction _ a b); auto.
  - rewrite product_empty by lra. replace (a - 1 + 1 - a) with 0 by lra. now rewrite power_zero.
  - intros k I ? ? IH. rewrite (product_step a (k - 1)), IH by (auto; lra).
    replace (k + 1 - a) with (k - 1 + 1 - a + 1) by lra. rewrite (power_next c (_ - a)); whole; lra.
Qed.

Lemma product_exp a b f : throughout a b (fun k => 0 < f k) -> product f a b = exp (sum (fun k => ln (f k)) a b).
Proof. intro H; each H; [now rewrite exp_0|]. rewrite exp_plus, exp_ln; congruence. Qed.

Lemma product_nonneg a b f : throughout a b (fun k => 0 <= f k) -> 0 <= product f a b.
Proof. intro H; each H; nra. Qed.

Lemma product_le a b f g : throughout a b (fun k => 0 <= f k /\ f k <= g k) -> product f a b <= product g a b.
Proof. intro H. enough (0 <= product f a b <= product g a b) by tauto. each H; nra. Qed.

Lemma integer_product a b f : throughout a b (fun k => integer (f k)) -> integer (product f a b).
Proof. intro H; each H; whole. Qed.

(* A maximum and a minimum are each known by being attained and by bounding every term. *)
Section Extreme.
  Variables (op : R -> R -> R) (below : R -> R -> Prop).
  Hypothesis picks : forall x y, (op x y = x \/ op x y = y) /\ below x (op x y) /\ below y (op x y).
  Hypothesis transitive : forall x y z, below x y -> below y z -> below x z.
  Hypothesis antisymmetric : forall x y, below x y -> below y x -> x = y.
  Let extreme (f : R -> R) a b := fold_right op (f (ceiling a)) (map f (integers_between a b)).

  Lemma extreme_bound a b f k : integer k -> a <= k -> k <= b -> below (f k) (extreme f a b).
  Proof.
    intros I L U. assert (H : In k (integers_between a b)) by now apply in_between.
    unfold extreme. induction (integers_between a b); simpl in *; [easy|].
    destruct H as [->|H]; [|eapply transitive; [now apply IHl|]]; apply picks.
  Qed.

  Lemma extreme_attained a b f j : integer j -> a <= j -> j <= b ->
    exists k, integer k /\ a <= k /\ k <= b /\ extreme f a b = f k.
  Proof.
    intros I L U. assert (H : throughout a b (fun k => integer k /\ a <= k /\ k <= b)) by now split.
    apply throughout_list in H. unfold extreme. induction H as [|k l K _ IH]; simpl.
    - exists (ceiling a). generalize (le_ceiling a) (ceiling_le a j I L). repeat split; whole; lra.
    - destruct (picks (f k) (fold_right op (f (ceiling a)) (map f l))) as [[->| ->] _]; auto. exists k; tauto.
  Qed.

  Lemma extreme_single a f : integer a -> extreme f a a = f a.
  Proof. intro I. destruct (extreme_attained a a f a) as (k & _ & ? & ? & ->); auto; try lra. f_equal; lra. Qed.

  Lemma extreme_step a b c f : integer b -> a <= b -> b + 1 = c -> extreme f a c = op (extreme f a b) (f c).
  Proof.
    intros I L <-. destruct (picks (extreme f a b) (f (b + 1))) as (E & Left & Right). apply antisymmetric.
    - destruct (extreme_attained a (b + 1) f b) as (k & K & ? & ? & ->); auto; try lra.
      destruct (Rle_or_lt k b) as [|?%integer_gap]; auto.
      + eapply transitive, Left. now apply extreme_bound.
      + now replace k with (b + 1) by lra.
    - destruct E as [-> | ->]; [destruct (extreme_attained a b f b) as (k & ? & ? & ? & ->); auto; try lra|];
        apply extreme_bound; whole; lra.
  Qed.

  Lemma extreme_equal a b f g : integer a -> a <= b -> throughout a b (fun k => f k = g k) ->
    extreme f a b = extreme g a b.
  Proof.
    intros I L H. apply antisymmetric.
    - destruct (extreme_attained a b f a) as (k & ? & ? & ? & ->); auto; try lra. rewrite H; auto using extreme_bound.
    - destruct (extreme_attained a b g a) as (k & ? & ? & ? & ->); auto; try lra.
      rewrite <- H; auto using extreme_bound.
  Qed.
End Extreme.

Lemma max_picks x y : (Rmax x y = x \/ Rmax x y = y) /\ x <= Rmax x y /\ y <= Rmax x y.
Proof. unfold Rmax; destruct Rle_dec; lra. Qed.

Lemma min_picks x y : (Rmin x y = x \/ Rmin x y = y) /\ x >= Rmin x y /\ y >= Rmin x y.
Proof. unfold Rmin; destruct Rle_dec; lra. Qed.

Ltac extreme lemma := apply lemma; auto using max_picks, min_picks; intros; lra.

Lemma maximum_single a f : integer a -> maximum f a a = f a.
Proof. extreme (extreme_single Rmax Rle). Qed.

Lemma maximum_step a b c f : integer b -> a <= b -> b + 1 = c -> maximum f a c = Rmax (maximum f a b) (f c).
Proof. extreme (extreme_step Rmax Rle). Qed.

Lemma maximum_attained a b f : integer a -> a <= b -> exists k, integer k /\ a <= k /\ k <= b /\ maximum f a b = f k.
Proof. intros; extreme (extreme_attained Rmax Rle max_picks a b f a). Qed.

Lemma maximum_bound a b f k : integer k -> a <= k -> k <= b -> f k <= maximum f a b.
Proof. extreme (extreme_bound Rmax Rle). Qed.

Lemma maximum_equal a b f g : integer a -> a <= b -> throughout a b (fun k => f k = g k) ->
  maximum f a b = maximum g a b.
Proof. extreme (extreme_equal Rmax Rle). Qed.

Lemma minimum_single a f : integer a -> minimum f a a = f a.
Proof. extreme (extreme_single Rmin Rge). Qed.

Lemma minimum_step a b c f : integer b -> a <= b -> b + 1 = c -> minimum f a c = Rmin (minimum f a b) (f c).
Proof. extreme (extreme_step Rmin Rge). Qed.

Lemma minimum_attained a b f : integer a -> a <= b -> exists k, integer k /\ a <= k /\ k <= b /\ minimum f a b = f k.
Proof. intros; extreme (extreme_attained Rmin Rge min_picks a b f a). Qed.

Lemma minimum_bound a b f k : integer k -> a <= k -> k <= b -> minimum f a b <= f k.
Proof. intros; apply Rge_le; extreme (extreme_bound Rmin Rge). Qed.

Lemma minimum_equal a b f g : integer a -> a <= b -> throughout a b (fun k => f k = g k) ->
  minimum f a b = minimum g a b.
Proof. extreme (extreme_equal Rmin Rge). Qed.
