package dev.weft.internal.loop;

import dev.weft.loop.result.Failure;
import dev.weft.loop.result.Part;
import dev.weft.loop.result.ReductionTree;
import java.util.List;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The result of a reduction: the partial results of equal stretches, combined on the fixed tree. */
public final class TreeResult<T, R> implements Terminal.Result<R> {
    /** What is left of a task's leaves once its worker has combined all that it could. */
    record Subtrees<T>(List<ReductionTree.Node<T>> nodes) implements Part {
        @Override
        public int output() {
            return LambdaJob.RESULT;
        }

        @Override
        public long bytes() {
            return 0;
        }
    }

    /** Folds each leaf from the left, and combines the leaves. */
    public abstract static class Folder<T> extends Stretch {
        private final ReductionTree<T> tree;

        protected Folder(BinaryOperator<T> combine) {
            this.tree = new ReductionTree<>(combine);
        }

        /** Returns what the leaf has gathered, and starts the next. */
        protected abstract @Nullable T takeLeaf();

        @Override
        final void endStride(boolean endsLeaf, long leaf, List<Part> parts) {
            if (endsLeaf) {
                tree.addLeaf(leaf, takeLeaf());
            }
        }

        @Override
        final void drain(List<Part> parts) {
            parts.add(new Subtrees<>(tree.drain()));
        }
    }

    private final ReductionTree<T> tree;
    private final Function<Optional<T>, R> finisher;

    public TreeResult(BinaryOperator<T> combine, Function<Optional<T>, R> finisher) {
        this.tree = new ReductionTree<>(combine);
        this.finisher = finisher;
    }

    @Override
    @SuppressWarnings("unchecked")
    public @Nullable Failure accept(Part part) {
        ((Subtrees<T>) part).nodes().forEach(tree::add);
        return null;
    }

    @Override
    public R finish(int failedIterations) {
        return finisher.apply(Optional.ofNullable(tree.finish()));
    }
}
