(* The named laws, each by its own sum, series or integral. A law also says that its parameters are in range, and that
   the variable stays in the support. *)
From Coq Require Import Reals Lra Classical.
From Coquelicot Require Import Coquelicot.
From Symlt Require Export DefSpace.
From Symlt Require Import DefNumbers DefSums DefCounting DefIntegrals.
Open Scope R_scope.

Definition bernoulli_law (S : space) (f : R -> R) (p : R) : Prop := (forall w, f w = 0 \/ f w = 1) /\ expect S f = p.
Definition rademacher_law (S : space) (f : R -> R) : Prop := (forall w, f w = -1 \/ f w = 1) /\ expect S f = 0.

Definition binomial_law (S : space) (f : R -> R) (n p : R) : Prop :=
  (integer n /\ 0 <= n /\ 0 <= p /\ p <= 1 /\ forall w, 0 <= f w /\ f w <= n /\ integer (f w)) /\
  forall h : R -> R, expect S (fun w => h (f w)) = sum (fun k => binomial n k * p ** k * (1 - p) ** (n - k) * h k) 0 n.

(* f takes the value n + first with probability p n. *)
Definition has_masses (S : space) (f : R -> R) (first : R) (p : nat -> R) : Prop :=
  (forall w, first <= f w /\ integer (f w)) /\
  forall (h : R -> R) (a : R), (forall x, 0 <= h x) -> is_series (fun n => h (INR n + first) * p n) a ->
  integrable S (fun w => h (f w)) /\ expect S (fun w => h (f w)) = a.

Definition geometric_masses (p : R) (n : nat) : R := p * (1 - p) ^ n.
Definition poisson_masses (m : R) (n : nat) : R := exp (- m) * m ^ n / INR (fact n).
Definition geometric_law (S : space) (f : R -> R) (p : R) : Prop := 0 < p <= 1 /\ has_masses S f 1 (geometric_masses p).
Definition poisson_law (S : space) (f : R -> R) (m : R) : Prop := 0 < m /\ has_masses S f 0 (poisson_masses m).

(* p is a probability density between U and V, and that of f. *)
Definition has_density (S : space) (f p : R -> R) (U V : Rbar) : Prop :=
  (forall w, Rbar_lt U (f w) /\ Rbar_lt (f w) V) /\ has_integral p U V 1 /\
  (forall (h : R -> R) (a least : R), (forall x : R, Rbar_lt U x -> Rbar_lt x V -> least <= h x) ->
     has_integral (fun x => h x * p x) U V a -> integrable S (fun w => h (f w)) /\ expect S (fun w => h (f w)) = a) /\
  (forall c d a : R, Rbar_le U c -> c <= d -> Rbar_le d V -> is_RInt p c d a ->
     expect S (fun w => ite (c <= f w <= d) 1 0) = a).

Definition uniform_law (S : space) (f : R -> R) (a b : R) : Prop := a < b /\ has_density S f (fun _ => / (b - a)) a b.
Definition exponential_law (S : space) (f : R -> R) (r : R) : Prop :=
  0 < r /\ has_density S f (fun x => r * exp (- r * x)) 0 p_infty.

(* Shape a and rate r. The constant that makes this a density is r ** a / gamma a. *)
Definition gamma_law (S : space) (f : R -> R) (a r : R) : Prop :=
  0 < a /\ 0 < r /\ exists c, has_density S f (fun x => c * x ** (a - 1) * exp (- r * x)) 0 p_infty.

(* Mean m and variance v. *)
Definition normal_law (S : space) (f : R -> R) (m v : R) : Prop :=
  0 < v /\ has_density S f (fun x => exp (- (x - m) ^ 2 / (2 * v)) / sqrt (2 * PI * v)) m_infty p_infty.

(* The space whose outcome n has probability p n. *)
Section Countable.
Variable p : nat -> R.
Hypothesis masses : (forall n, 0 <= p n) /\ is_series p 1.

Lemma below_series (u v : nat -> R) : (forall n, Rabs (u n) <= v n) -> ex_series v -> ex_series u.
Proof. apply (ex_series_le u v). Qed.

Lemma term_le_series (u : nat -> R) n : (forall n, 0 <= u n) -> ex_series u -> u n <= Series u.
Proof.
  intros N E%Series_correct%is_series_Reals. apply (sum_incr _ n) in E; [| easy].
  destruct n; simpl in E; [easy |]. pose proof (cond_pos_sum u n N). lra.
Qed.

Definition countable_space : space.
Proof.
  destruct masses as [N One].
  assert (Plain : forall f : R -> R, ex_series (fun n => Rabs (f (INR n)) * p n) ->
    ex_series (fun n => f (INR n) * p n)).
  { intro f. apply below_series. intro n. rewrite Rabs_mult, (Rabs_pos_eq (p n)) by easy. lra. }
  assert (Below : forall (f : R -> R) v, (forall n, Rabs (f (INR n)) * p n <= v n) -> ex_series v ->
                                  ex_series (fun n => Rabs (f (INR n)) * p n)).
  { intros f v H. apply below_series. intro n. rewrite Rabs_pos_eq; auto using Rmult_le_pos, Rabs_pos. }
  refine {| integrable := fun f => ex_series (fun n => Rabs (f (INR n)) * p n);
            expect := fun f => Series (fun n => f (INR n) * p n) |}.
  - intro c. split; [apply (ex_series_scal_l (Rabs c) p); now exists 1 |].
    rewrite Series_scal_l, (is_series_unique _ _ One). ring.
  - intros c f g F G. split.
    + apply (Below (fun w => c * f w + g w) _ ) with (2 := ex_series_plus _ _ (ex_series_scal_l (Rabs c) _ F) G).
      intro n. change (plus ?x ?y) with (x + y). change (scal ?x ?y) with (x * y).
      pose proof (Rabs_triang (c * f (INR n)) (g (INR n))) as T. rewrite Rabs_mult in T. specialize (N n). nra.
    + rewrite <- Series_scal_l, <- Series_plus; auto; [apply Series_ext; intro; ring |].
      apply (ex_series_scal_l c _ (Plain f F)).
  - intros f F H. eapply Rle_trans; [| apply (term_le_series _ O)]; auto using Rmult_le_pos. now apply Rmult_le_pos.
  - intros f g G H. apply (Below f) with (2 := G). intro n. now apply Rmult_le_compat_r.
  - intros f g F _ H Zero. rewrite (Series_ext _ (fun n => 0 * p n)), Series_scal_l; [ring |]. intro n.
    assert (T : forall n, 0 <= f (INR n) * p n) by (intro; apply Rmult_le_pos; [apply H | easy]).
    pose proof (term_le_series _ n T (Plain f F)) as L. simpl in L. specialize (T n).
    destruct (Rmult_integral (f (INR n)) (p n)) as [->%H | ->]; lra.
Defined.
End Countable.

Definition space_of_masses (p : nat -> R) : space :=
  match ClassicalDedekindReals.sig_not_dec ((forall n, 0 <= p n) /\ is_series p 1) with
  | left H => countable_space p (NNPP _ H)
  | right _ => some_space
  end.

Definition geometric_space (p : R) : space := space_of_masses (geometric_masses p).
Definition poisson_space (m : R) : space := space_of_masses (poisson_masses m).
