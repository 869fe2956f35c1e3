package dev.weft.kernel.region;

import dev.weft.data.Value;
import dev.weft.data.matrix.Matrix;
import dev.weft.kernel.Workspace;
import dev.weft.kernel.algebra.GroupProducts;
import dev.weft.kernel.algebra.Products;
import dev.weft.kernel.graph.RegionKernel;
import dev.weft.kernel.operator.ProductForm;

/** One product, of its two inputs. */
public record ProductKernel(ProductForm form) implements RegionKernel {
    @Override
    public Value run(Value[] inputs, Workspace workspace) {
        return Products.multiply(form, Matrix.operand(inputs[0], "%*%"), Matrix.operand(inputs[1], "%*%"), workspace);
    }

    @Override
    public int sharedInput(Value[] inputs) {
        return GroupProducts.matrixSide(form, inputs[0], inputs[1]);
    }

    @Override
    public Value[] runTogether(Value[][] inputs, Workspace workspace) {
        return GroupProducts.multiply(form, inputs, workspace);
    }
}
