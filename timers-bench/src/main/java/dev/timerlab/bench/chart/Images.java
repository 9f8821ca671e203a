package dev.timerlab.bench.chart;

import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.awt.image.DataBuffer;
import java.awt.image.IndexColorModel;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** Turns figures into pixels. */
final class Images {
    /** Pixels a unit, so that text is sharp on a dense screen and on a slide. */
    private static final int SCALE = 2;

    private static final int PALETTE_SIZE = 256;

    /** Deflate's level 7, in ImageIO's terms. Higher ones take much longer and save little. */
    private static final float COMPRESSION_QUALITY = 0.2f;

    /** The colours that smooth an edge keep three bits a channel. No one sees it, and they compress much better. */
    private static final int EDGE_BITS = 0xE0E0E0;

    private Images() {}

    static BufferedImage draw(Figure figure, int scale) {
        int height = figure.getHeight();
        BufferedImage image = new BufferedImage(scale * figure.width(), scale * height, BufferedImage.TYPE_INT_RGB);
        Graphics2D graphics = image.createGraphics();
        graphics.scale(scale, scale);
        figure.paint(graphics, figure.width(), height);
        graphics.dispose();
        return image;
    }

    static byte[] png(Figure figure) {
        BufferedImage image = draw(figure, SCALE);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (MemoryCacheImageOutputStream out = new MemoryCacheImageOutputStream(bytes)) {
            ImageWriter writer = ImageIO.getImageWritersByFormatName("png").next();
            ImageWriteParam smallest = writer.getDefaultWriteParam();
            smallest.setCompressionMode(ImageWriteParam.MODE_EXPLICIT);
            smallest.setCompressionQuality(COMPRESSION_QUALITY);
            writer.setOutput(out);
            writer.write(null, new IIOImage(indexed(image), null, null), smallest);
            writer.dispose();
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return bytes.toByteArray();
    }

    /** A palette makes the file much smaller. Java's own conversion would dither the text. */
    private static BufferedImage indexed(BufferedImage image) {
        int width = image.getWidth();
        int height = image.getHeight();
        int[] pixels = (int[]) image.getRaster().getDataElements(0, 0, width, height, null);
        int[] palette = palette(pixels, width);
        Map<Integer, Byte> indexes = new HashMap<>();
        byte[] indexed = new byte[pixels.length];
        for (int i = 0; i < pixels.length; i++) {
            indexed[i] = i > 0 && pixels[i] == pixels[i - 1]
                    ? indexed[i - 1]
                    : indexes.computeIfAbsent(pixels[i], rgb -> nearest(palette, rgb));
        }
        IndexColorModel model =
                new IndexColorModel(Byte.SIZE, palette.length, palette, 0, false, -1, DataBuffer.TYPE_BYTE);
        BufferedImage result = new BufferedImage(width, height, BufferedImage.TYPE_BYTE_INDEXED, model);
        result.getRaster().setDataElements(0, 0, width, height, indexed);
        return result;
    }

    /** The colours of flat areas, however small, and then the commonest of those that smooth their edges, coarsened. */
    private static int[] palette(int[] pixels, int width) {
        Map<Integer, Long> weights = new HashMap<>();
        for (int i = 0; i + width + 1 < pixels.length; i++) {
            int rgb = pixels[i];
            if (i == 0 || rgb != pixels[i - 1]) {
                boolean flat = rgb == pixels[i + 1] && rgb == pixels[i + width] && rgb == pixels[i + width + 1];
                weights.merge(flat ? rgb : (rgb & EDGE_BITS) | 0x101010, flat ? pixels.length : 1L, Long::sum);
            }
        }
        return weights.entrySet().stream()
                .sorted(Map.Entry.<Integer, Long>comparingByValue().reversed().thenComparing(Map.Entry::getKey))
                .limit(PALETTE_SIZE)
                .mapToInt(Map.Entry::getKey)
                .toArray();
    }

    private static byte nearest(int[] palette, int rgb) {
        int best = 0;
        for (int i = 1; i < palette.length; i++) {
            if (distance(palette[i], rgb) < distance(palette[best], rgb)) {
                best = i;
            }
        }
        return (byte) best;
    }

    private static int distance(int one, int other) {
        int sum = 0;
        for (int shift = 0; shift < 24; shift += Byte.SIZE) {
            int difference = ((one >> shift) & 0xFF) - ((other >> shift) & 0xFF);
            sum += difference * difference;
        }
        return sum;
    }
}
