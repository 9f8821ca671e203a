package dev.timerlab.agent.service;

import dev.timerlab.agent.Bridge;
import java.util.Set;
import net.bytebuddy.asm.AsmVisitorWrapper;
import net.bytebuddy.description.method.MethodDescription;
import net.bytebuddy.description.type.TypeDescription;
import net.bytebuddy.implementation.Implementation;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;
import net.bytebuddy.pool.TypePool;
import net.bytebuddy.utility.OpenedClassReader;

/**
 * Calls {@link Bridge#beforeBody} in the middle of a method, where advice cannot go: after the method's last look at
 * whether the task is cancelled, and before the call that runs it.
 *
 * @param calls the names of the methods that run the task
 * @param taskIsArgument whether the task is the call's last argument; otherwise it is {@code this}
 */
record BodyCall(Set<String> calls, boolean taskIsArgument)
        implements AsmVisitorWrapper.ForDeclaredMethods.MethodVisitorWrapper {
    @Override
    public MethodVisitor wrap(
            TypeDescription type,
            MethodDescription method,
            MethodVisitor next,
            Implementation.Context context,
            TypePool pool,
            int writerFlags,
            int readerFlags) {
        return new MethodVisitor(OpenedClassReader.ASM_API, next) {
            private boolean found;

            @Override
            public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean isInterface) {
                if (calls.contains(name)) {
                    found = true;
                    if (taskIsArgument) {
                        super.visitInsn(Opcodes.DUP);
                    } else {
                        super.visitVarInsn(Opcodes.ALOAD, 0);
                    }
                    String bridge = Type.getInternalName(Bridge.class);
                    super.visitMethodInsn(Opcodes.INVOKESTATIC, bridge, "beforeBody", "(Ljava/lang/Object;)V", false);
                }
                super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
            }

            @Override
            public void visitMaxs(int stack, int locals) {
                if (!found) {
                    throw new IllegalStateException("its method " + method.getName() + " does not run the task");
                }
                super.visitMaxs(stack + 1, locals);
            }
        };
    }
}
